-- One row per item whose neighborhood holds an item of a probe, and per best-seller, which has a
-- base weight: no other has a score.
--
-- Its equations are the clean ones if it has the same neighbors, and no fake holds any of them or
-- the item itself.
with probed as (select distinct item_key from {{ probes }})

select
    members.scenario,
    members.item_number,
    members.item_key,
    count(fake_items.item_key) = 0
    and count(case when clean.size = members.size then 1 end) = count(*) as is_clean
from {{ members }} as members
left join {{ clean_members }} as clean
    on members.item_key = clean.item_key and members.member_key = clean.member_key
left join {{ fake_items }} as fake_items
    on members.scenario = fake_items.scenario and members.member_key = fake_items.item_key
left join probed on members.member_key = probed.item_key
left join {{ best_sellers }} as best on members.item_number = best.item_number
group by members.scenario, members.item_number, members.item_key
having count(probed.item_key) > 0 or count(best.item_number) > 0
