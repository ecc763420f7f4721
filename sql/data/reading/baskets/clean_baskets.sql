-- One row per basket: the numbers of its items, each once.
--
-- Only the baskets with a faulty line are gone through, and one of another group does no harm.
select baskets.numbers
from {{ baskets }} as baskets
anti join {{ faulty }} as faulty on baskets.basket_id = faulty.basket_id
union all
select list_distinct(baskets.numbers) as numbers
from {{ baskets }} as baskets
semi join {{ faulty }} as faulty on baskets.basket_id = faulty.basket_id
