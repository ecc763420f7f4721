-- One row per segment, which is a latent factor z, and user or item: Pr(u | z) or Pr(i | z).
{% from "macros/segments.sql" import exact_sum, per_segment %}
{% set kind = "user" if of_users else "item" %}
with masses as (
    select
        owners.scenario,
        owners.{{ kind }}_key,
        unnest([{{ per_segment("#", segments) }}]) as segment,
        unnest([{{ per_segment("masses.mass_#", segments) }}]) as mass
    from {{ masses }} as masses
    inner join {{ owners }} as owners on masses.{{ kind }}_number = owners.{{ kind }}_number
),

totals as (
    select scenario, segment, {{ exact_sum("mass") }} as total
    from masses
    group by scenario, segment
)

select
    masses.scenario,
    masses.segment,
    masses.{{ kind }}_key,
    masses.mass / totals.total as probability
from masses
inner join totals on masses.scenario = totals.scenario and masses.segment = totals.segment
