-- The searches of one attack that have sizes left to try, with the items of each.
select model, too_few, enough, list(item_key order by item_key) as targets
from {{ brackets }}
where enough > too_few + 1 and attack = {{ attack }} and filler_size = {{ filler_size }}
group by model, too_few, enough
order by model, too_few, enough
