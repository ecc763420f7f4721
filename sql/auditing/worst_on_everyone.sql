-- For each model, the push that got furthest among all test users, and not only a segment's.
select model, attack, clean_hit_ratio, hit_ratio
from {{ results }}
where intent = 'push' and attack != 'segment'
qualify row_number() over (partition by model order by hit_ratio desc, attack asc) = 1
