-- One row per attack, filler size, target and attack size. Its fakes have keys up to `last_key`.
{% from "attacks/macros.sql" import keys_as %}
with targets as ({{ keys_as("target_key", targets) }}),

sizes as (
    select
        unnest({{ attack_sizes }}) as attack_size,
        unnest({{ profile_counts }}) as profiles
)

select
    cast({{ earlier }} + row_number() over (order by target_key, attack_size) as integer)
        as scenario,
    {{ campaign_number }} as campaign,
    {{ attack }} as attack,
    {{ "'nuke'" if is_nuke else "'push'" }} as intent,
    attack_size,
    {{ filler_size }} as filler_size,
    target_key,
    profiles,
    {{ last_real_key }} + profiles as last_key
from targets
cross join sizes
