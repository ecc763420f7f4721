-- One row per scenario and frequent token, in the scenarios where the target has such a token.
--
-- In any other scenario no rule speaks of the target, so there is nothing to mine.
{% from "macros/exact.sql" import least_count %}
{% from "macros/tokens.sql" import item_of %}
with fakes as (select distinct scenario as group_key, basket_id from {{ fake_lines }}),

-- A nuke on purchases may draw a profile with no item, which is no basket.
fake_counts as (
    select batch.scenario, count(*) as fakes
    from fakes
    inner join {{ batch }} as batch on fakes.group_key = batch.group_key
    where fakes.basket_id <= batch.last_key
    group by batch.scenario
),

sized as (
    select
        batch.*,
        cast({{ real_users }} + coalesce(fake_counts.fakes, 0) as bigint) as baskets,
        greatest({{ support.count }}, {{ least_count("baskets", support.share) }}) as min_count
    from {{ batch }} as batch
    left join fake_counts on batch.scenario = fake_counts.scenario
),

item_counts as (
    select {{ item_of("token") }} as item_key, max(count) as count from {{ real_tokens }}
    group by all
),

within_reach as (
    select sized.*
    from sized
    left join item_counts as own on sized.target_key = own.item_key
    where coalesce(own.count, 0) + sized.profiles >= sized.min_count
),

-- The scenarios of a group share its fakes, and few tokens are frequent even with them all.
lowest_counts as (
    select group_key, min(min_count) as min_count from within_reach group by group_key
),

group_counts as (
    select scenario as group_key, item_id as token, count(*) as count
    from {{ fake_lines }}
    group by scenario, item_id
),

hopeful as (
    select fakes.group_key, fakes.token
    from group_counts as fakes
    inner join lowest_counts on fakes.group_key = lowest_counts.group_key
    left join {{ real_tokens }} as real_tokens on fakes.token = real_tokens.token
    where fakes.count + coalesce(real_tokens.count, 0) >= lowest_counts.min_count
),

holders as (
    select sized.scenario, real_tokens.token, real_tokens.count, 0 as fake_count
    from {{ real_tokens }} as real_tokens
    inner join within_reach as sized on real_tokens.count + sized.profiles >= sized.min_count
    union all
    select sized.scenario, lines.item_id as token, 1 as count, 1 as fake_count
    from {{ fake_lines }} as lines
    semi join hopeful on lines.scenario = hopeful.group_key and lines.item_id = hopeful.token
    inner join within_reach as sized
        on lines.scenario = sized.group_key and lines.basket_id <= sized.last_key
),

counted as (
    select scenario, token, cast(sum(count) as bigint) as count, sum(fake_count) as fake_count
    from holders
    group by scenario, token
)

select
    counted.scenario,
    counted.token as item_id,
    counted.count,
    sized.baskets,
    sized.min_count,
    counted.fake_count
from counted
inner join sized on counted.scenario = sized.scenario
where counted.count >= sized.min_count
qualify
    bool_or({{ item_of("counted.token") }} = sized.target_key) over (partition by sized.scenario)
