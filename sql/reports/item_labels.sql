-- One row per id that has a name. A token of rules on ratings, such as "like 50", has one too.
with shown as (
    select unnest({{ ids }}) as id
),

parts as (
    select id, regexp_extract(id, '^(dis)?like ') as verdict from shown
)

select parts.id, coalesce(whole.name, parts.verdict || rest.name) as label
from parts
left join {{ item_names }} as whole on parts.id = cast(whole.item_id as varchar)
left join {{ item_names }} as rest
    on substring(parts.id, length(parts.verdict) + 1) = cast(rest.item_id as varchar)
where whole.name is not null or rest.name is not null
