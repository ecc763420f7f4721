-- One row per target and fake profile, numbered from 1, with how many fillers it gets.
--
-- A donor is a random real user. A profile may copy the donor, or be as much longer than the
-- design's as the donor's is than the mean.
{% from "auditing/attacks/macros.sql" import item_draw, keys_as %}
{% from "macros/random.sql" import integer_below %}
with targets as ({{ keys_as("target_key", targets) }}),

{% if has_donors %}
donors as (
    select
        user_key,
        row_number() over (order by user_key) - 1 as place,
        count(*) * {{ training_users }} / {{ training.rows }} as relative_length
    from {{ training }}
    group by user_key
),
{% endif %}

profiles as (
    select targets.target_key, cast(numbers.range as integer) as profile
    from targets
    cross join range(1, {{ count }} + 1) as numbers
)

{% if has_donors %}
select
    profiles.target_key,
    profiles.profile,
    donors.user_key as donor_key,
    cast(floor({{ design.fillers }} * donors.relative_length + 0.5) as integer) as fillers
from profiles
inner join donors
    on donors.place = {{ integer_below(
        training_users, seed, "donor", [item_draw("target_key", shares_fillers), "profile"]
    ) }}
{% else %}
select target_key, profile, {{ design.fillers }} as fillers from profiles
{% endif %}
