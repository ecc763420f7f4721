-- One row per column, in their order: what its first values are like.
{% from "macros/cell_values.sql" import flag_in, is_missing, number_in %}
{% from "macros/cells.sql" import texts_of %}
with cells as (
    select
        unnest(range({{ columns | length }})) as position,
        unnest({{ texts_of(columns) }}) as text
    from (select * from {{ rows }} limit {{ most }})
),

counted as (select position, text, count(*) as copies from cells group by position, text),

read as (
    select
        *,
        text is not null and not {{ is_missing("text") }} as is_filled,
        {{ number_in("text") }} as number,
        {{ flag_in("text") }} as flag
    from counted
)

select
    coalesce(max(copies) filter (where is_filled), 0) = 1
    and bool_and(number is null or number = round(number)) as is_unique,
    -- One stray word does not make a column of numbers a column of text.
    coalesce(
        2 * sum(copies) filter (where is_filled and number is not null)
        > sum(copies) filter (where is_filled),
        false
    ) as are_numbers,
    bool_and(not is_filled or (flag is not null and coalesce(number, 0) in (0, 1))) as are_flags,
    min(number) filter (where is_filled) as lowest,
    max(number) filter (where is_filled) as highest,
    case
        when bool_and(trim(text) like '[%]') filter (where is_filled) then '['
        when bool_or(contains(text, '|')) then '|'
        when bool_or(contains(text, ';')) then ';'
        when bool_or(contains(text, ',')) then ','
    end as list_separator
from read
group by position
order by position
