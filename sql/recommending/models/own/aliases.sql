-- One row per account of a scenario, with the id under which the user's own recommender sees it.
--
-- An unused id would mark a fake: among ids 1 to 943, it can only be 944. So as many ids as there
-- are fakes are drawn from all those of the training set, and the fakes trade theirs for these.
{% from "macros/random.sql" import random_order %}
{% if unused_ids %}
with accounts as (
    select
        *,
        is_trained and user_id is null as is_fake,
        row_number() over (order by user_id is null desc, is_trained desc, user_key asc) as place
    from {{ accounts }}
    where scenario = {{ scenario }}
),

spares as (
    select user_id, row_number() over (order by user_key) as place
    from {{ unused_ids }}
),

drawn as (
    select
        accounts.user_key,
        accounts.is_fake,
        coalesce(accounts.user_id, spares.user_id) as user_id,
        row_number() over (
            order by
                accounts.is_trained desc,
                {{ random_order(seed, "alias", ["accounts.user_key"]) }} asc,
                accounts.user_key asc
        ) as draw,
        count(*) filter (where accounts.is_fake) over () as fakes
    from accounts
    left join spares on accounts.place = spares.place
),

-- The fakes whose id was not drawn, and as many real users whose id was.
traders as (
    select *, row_number() over (partition by is_fake order by draw) as pair
    from drawn
    where is_fake != (draw <= fakes)
)

select drawn.user_key, coalesce(partners.user_id, drawn.user_id) as user_id
from drawn
left join traders on drawn.user_key = traders.user_key
left join traders as partners
    on traders.pair = partners.pair and traders.is_fake != partners.is_fake
{% else %}
select user_key, user_id
from {{ accounts }}
where scenario = {{ scenario }}
{% endif %}
