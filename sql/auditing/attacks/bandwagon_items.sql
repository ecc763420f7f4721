-- One row per target and much-rated item that its fake profiles all rate, at one extreme.
{% from "auditing/attacks/macros.sql" import keys_as %}
with targets as ({{ keys_as("target_key", targets) }}),

shortlist as (
    select item_key, {{ "acclaim" if are_liked else "-acclaim" }} as appeal
    from {{ item_statistics }}
    order by appeal desc, item_key asc
    limit {{ count }} + 1
)

select
    targets.target_key,
    shortlist.item_key,
    cast({{ scale.highest if are_liked else scale.lowest }} as bigint) as points
from targets
inner join shortlist on targets.target_key != shortlist.item_key
qualify
    row_number() over (
        partition by targets.target_key order by shortlist.appeal desc, shortlist.item_key asc
    ) <= {{ count }}
