-- The statements of a robustsql run. To repeat it: duckdb NEW_FILE.duckdb -f THIS_FILE.sql
attach ':memory:' as scratch (row_group_size 32768);  -- noqa: PRS
{% if workspace %}
attach {{ workspace }} as workspace (type duckdb, read_only);
{% endif %}
create schema {{ schema }};

{% for step in steps %}
-- Step {{ step.number }}: {{ step.template }}
{{ step.sql }}
{% endfor %}
{% for comment in comments %}
comment on {{ "view" if comment.is_view else "table" }} {{ schema }}.{{ comment.name }}
is {{ comment.text }};
{% endfor %}
{% if sizes %}

-- The statements hold choices that were made for the run's input, and may not suit another.
select error('The tables differ from the run''s. Has its input changed?') as failure
where
    {% for table in sizes %}
    (select count(*) from {{ schema }}.{{ table.name }})
    != {{ table.rows }}{{ ";" if loop.last else " or" }}
    {% endfor %}
{% endif %}
