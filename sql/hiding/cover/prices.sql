-- One row per watched rule, with its price after a few sweeps of dual ascent.
--
-- A sweep takes longer to plan than to run, and recursion plans it once. The result is that of
-- running sweep.sql so many times, each on the table that the last one made.
with recursive sweeps as (
    select *, 0 as sweep from {{ standings }}
    union all
    select * replace (sweep + 1 as sweep)
    from (
        {% with standings = "sweeps where sweep < " ~ sweep_count %}
        {% include "hiding/cover/sweep.sql" %}
        {% endwith %}
    ) as swept
)

select * exclude (sweep) from sweeps
where sweep = {{ sweep_count }}
