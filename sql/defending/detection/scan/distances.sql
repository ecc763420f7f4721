-- One row per lead and user near its members: the squared distance from their centre, with each
-- signal counted in the members' own spread.
with members as (
    {% if members is none %}
    select * from {{ lead_users }} where is_first_member
    {% else %}
    select users.*
    from {{ lead_users }} as users
    inner join {{ members }} as earlier
        on users.lead_key = earlier.lead_key and users.user_key = earlier.user_key
    {% endif %}
),

-- Members that agree exactly on a signal would otherwise have no spread to count in.
least_spreads as (
    select
        {% for signal in signals %}
        greatest(round(stddev_pop({{ signal }}) / 50, 6), 1e-6)
            as {{ signal }}{{ "," if not loop.last else "" }}
        {% endfor %}
    from {{ profiles }}
),

shapes as ( -- noqa: ST03
    select
        {% for signal in signals %}
        median(members.{{ signal }}) as centre_{{ loop.index }},
        greatest(1.4826 * mad(members.{{ signal }}), any_value(least_spreads.{{ signal }}))
            as spread_{{ loop.index }},
        {% endfor %}
        members.lead_key
    from members
    cross join least_spreads
    group by members.lead_key
)

select
    users.lead_key,
    user_key,
    has_rated,
    is_backer,
    given,
    ratings,
    {% for signal in signals %}
    {{ "+" if not loop.first else "" }}
    pow(({{ signal }} - centre_{{ loop.index }}) / spread_{{ loop.index }}, 2)
    {% endfor %} as distance
from {{ lead_users }} as users
inner join shapes on users.lead_key = shapes.lead_key
where distance <= 4 * {{ longest_reach }}
