-- One row per rating, in steps above the lowest, so that Pearson's sums are small and positive.
--
-- Among the ratings of one item, the numbers are in the order of the users, so they break ties.
select
    {{ folds[0] }} as scenario,
    cast(row_number() over (order by user_key, item_key) as integer) as rating_number,
    fold,
    -- A bit for each of the folds that learn from the rating.
    {% for fold in folds %}
    if(fold = {{ fold }}, 0, {{ 2 ** loop.index0 }}){{ " +" if not loop.last else "" }}
    {% endfor %}
    as learners,
    user_key,
    item_key,
    (points - {{ lowest }}) // {{ step }} as points
from {{ split }}
order by rating_number
