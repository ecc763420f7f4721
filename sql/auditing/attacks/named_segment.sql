-- One row per target and item of the segment, which its fake profiles all give the top rating.
{% from "auditing/attacks/macros.sql" import keys_as %}
with targets as ({{ keys_as("target_key", targets) }}),

segment as ({{ keys_as("item_key", segment_items) }})

select targets.target_key, segment.item_key, cast({{ scale.highest }} as bigint) as points
from targets
inner join segment on targets.target_key != segment.item_key
