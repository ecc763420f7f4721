-- One row per row of the file.
{% if path.endswith(".parquet") %}
select * from read_parquet({{ path }})
{% elif layout == "baskets" %}
with lines as (
    select unnest(string_split(replace(content, chr(13), ''), chr(10))) as line
    from read_text({{ path }})
),

numbered as (select row_number() over () as basket_id, trim(line) as line from lines)

select basket_id, unnest(string_split(line, {{ "' '" if path.endswith(".dat") else "','" }})) as item_id
from numbered
where line != ''
{% elif path.endswith(".csv") %}
select * from read_csv({{ path }}, all_varchar = true, header = true)
{% else %}
select * from read_csv({{ path }}, all_varchar = true, header = false, delim = {{ "'::'" if ".dat" in path else "' '" if path.endswith(".txt") else "'\t'" }})
{% endif %}
