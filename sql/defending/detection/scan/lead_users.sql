-- One row per lead and user: the user's signals, and whether the user backs the lead's item.
--
-- The rating of the item itself is left out of the signals, or backers would look alike for no
-- other reason than that they back it.
{% from "defending/detection/evidence.sql" import duration_of %}
with lead_ratings as (
    select
        leads.lead_key,
        traits.*,
        traits.points between bands.lowest and bands.highest as is_backer,
        signals.slice = leads.slice as is_in_slice
    from {{ leads }} as leads
    inner join {{ bands }} as bands on leads.band_key = bands.band_key
    inner join {{ rating_traits }} as traits on leads.item_key = traits.item_key
    inner join {{ user_signals }} as signals
        on traits.user_key = signals.user_key and leads.signal_key = signals.signal_key
){% if has_times %},

-- Without any one rating, a profile still starts and ends at two of these.
ends as (
    select user_key, item_key, rated_at
    from {{ rating_traits }}
    where rated_at is not null and user_key in (select user_key from lead_ratings)
    qualify
        row_number() over (partition by user_key order by rated_at, item_key)
        not between 3 and count(*) over (partition by user_key) - 2
),

durations as (
    select own.lead_key, own.user_key, {{ duration_of("ends.rated_at") }} as duration
    from lead_ratings as own
    inner join ends on own.user_key = ends.user_key and own.item_key != ends.item_key
    group by own.lead_key, own.user_key
){% endif %}

select
    leads.lead_key,
    profiles.user_key,
    own.user_key is not null as has_rated,
    coalesce(own.is_backer, false) as is_backer,
    coalesce(own.is_backer and own.is_in_slice, false) as is_first_member,
    coalesce(user_bands.given, 0) as given,
    profiles.ratings,
    {% for trait in traits %}
    coalesce(
        (profiles.{{ trait }} * profiles.ratings - own.{{ trait }}) / (profiles.ratings - 1),
        profiles.{{ trait }}
    ) as {{ trait }},
    {% endfor %}
    {% if has_times %}
    coalesce(durations.duration, profiles.duration) as duration,
    {% endif %}
    profiles.length
from {{ leads }} as leads
cross join {{ profiles }} as profiles
left join lead_ratings as own
    on leads.lead_key = own.lead_key and profiles.user_key = own.user_key
{% if has_times %}
left join durations
    on leads.lead_key = durations.lead_key and profiles.user_key = durations.user_key
{% endif %}
left join {{ user_bands }} as user_bands
    on profiles.user_key = user_bands.user_key
    and leads.band_key = user_bands.band_key
    and leads.tier = user_bands.tier
where profiles.ratings >= {{ fewest_ratings }}
