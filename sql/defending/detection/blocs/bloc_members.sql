-- One row per bloc's target and user who likes it and enough of its segment.
select
    blocs.item_key,
    holdings.user_key,
    1 - blocs.expected_backers / blocs.backers as confidence
from {{ blocs }} as blocs
inner join {{ holdings }} as holdings on blocs.item_key = holdings.target_key
where blocs.is_attack and holdings.is_fan = 1 and holdings.held >= blocs.least_held
