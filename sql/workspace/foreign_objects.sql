-- One row per object or column in the schemas of these runs that none of their steps made.
{% from "macros/catalog.sql" import other_objects %}
with ended_runs as (
    -- A run that was killed has no record of what it made.
    select
        run,
        from_json(summary -> 'made_columns', '["varchar"]') as made_columns,
        cast(options ->> 'keep_all' as boolean) as keeps_all
    from _robustsql.runs
    where list_contains({{ runs }}, run) and status in ('finished', 'failed')
),

steps as (
    select
        run,
        list(table_name) filter (where storage != 'scratch') as made_tables,
        lower(string_agg(sql, ' ')) as all_sql
    from _robustsql.steps
    where list_contains({{ runs }}, run)
    group by run
),

added_tables as (
    select steps.run, tables.table_name as name
    from information_schema.tables as tables
    inner join ended_runs on tables.table_schema = ended_runs.run
    inner join steps on ended_runs.run = steps.run
    where
        tables.table_catalog = current_database()
        and not list_contains(coalesce(steps.made_tables, []), tables.table_name)
),

added_columns as (
    select steps.run, columns.table_name || '.' || columns.column_name as name
    from duckdb_columns() as columns
    inner join duckdb_tables() as tables on columns.table_oid = tables.table_oid
    inner join ended_runs on columns.schema_name = ended_runs.run
    inner join steps on ended_runs.run = steps.run
    where
        columns.database_name = current_database()
        and list_contains(steps.made_tables, columns.table_name)
        and not coalesce(
            list_contains(
                ended_runs.made_columns, columns.table_name || '.' || columns.column_name
            ),
            -- With no list of its columns, a run's own are those that its SQL names. A scratch
            -- table may have the source's too.
            ended_runs.keeps_all or contains(steps.all_sql, lower(columns.column_name))
        )
),

other_objects as (
    {{ other_objects() }}
)

select run, name from added_tables
union all
select run, name from added_columns
union all
select schema_name as run, name from other_objects
where list_contains({{ runs }}, schema_name)
order by run, name
