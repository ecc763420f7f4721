-- One row per column of the source: whether it is written, and how the proof covers it.
select
    unnest(cast({{ names }} as varchar[])) as column_name,
    unnest(cast({{ roles }} as varchar[])) as role
