-- One row per table of a run, from the steps that made or grew it.
--
-- A scratch table that each batch makes anew counts once, with the rows and time of all batches.
select
    min(position) as step,
    table_name as "table",  -- noqa: RF06
    {% if not is_brief or with_scratch %}
    storage,
    {% endif %}
    cast(sum(rows) as bigint) as rows,
    round(sum(seconds), 3) as seconds,
    arg_min(description, position) as meaning
from _robustsql.steps
where
    run = {{ run }} and table_name is not null
    {% if not with_scratch %}
    and storage != 'scratch'
    {% endif %}
group by table_name, storage
order by step
