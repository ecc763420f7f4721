-- noqa: disable=PRS
begin transaction;

insert into _robustsql.steps by name
select
    {{ name }} as run,
    unnest(from_json({{ steps }}, '[{
        "position": "integer", "template": "varchar", "table_name": "varchar",
        "storage": "varchar", "description": "varchar", "sql": "varchar", "rows": "bigint",
        "seconds": "double"
    }]'), recursive := true);

{% for relation in relations %}
comment on {{ "view" if relation.view_query else "table" }} {{ schema }}.{{ relation.name }}
is {{ relation.comment }};
{% endfor %}

update _robustsql.runs
set
    status = {{ status }},
    summary = {{ summary }},
    input_fingerprint = {{ fingerprint }},
    seconds = (epoch_us(now()) - epoch_us(started_at)) / 1e6
where run = {{ name }};

commit;
