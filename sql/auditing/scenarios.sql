-- One row per attack, filler size, target and attack size. Its fakes have keys up to `last_key`.
-- `model` is null unless the attack was tailored to one.
with sizes as (
    {% for plan in plans %}
    select
        {{ loop.index }} as campaign,
        {{ plan.attack }} as attack,
        {{ plan.intent }} as intent,
        cast({{ plan.model }} as varchar) as model,
        {{ plan.aims_at_segment }} as aims_at_segment,
        {{ plan.filler_size }} as filler_size,
        unnest({{ plan.attack_sizes }}) as attack_size,
        unnest({{ plan.profile_counts }}) as profiles,
        {{ plan.targets }} as targets
    {{ "union all" if not loop.last else "" }}
    {% endfor %}
),

aimed as (select *, unnest(targets) as target_key from sizes)

select
    cast(row_number() over (order by campaign, target_key, attack_size) as integer) as scenario,
    campaign,
    attack,
    intent,
    attack_size,
    filler_size,
    target_key,
    profiles,
    {{ last_real_key }} + profiles as last_key,
    model,
    aims_at_segment
from aimed
