-- One row per lead: the distance within which users back its item most beyond chance.
{% from "defending/detection/evidence.sql" import chance_of_backing, surprise %}
with running_totals as (
    select
        lead_key,
        distance as reach,
        count(*) over nearer as lookalikes,
        sum(cast(has_rated as integer)) over nearer as raters,
        sum(cast(is_backer as integer)) over nearer as backers,
        sum(given) over nearer as given,
        avg(ratings) over nearer as mean_ratings
    from {{ distances }}
    where distance <= {{ longest_reach }}
    window nearer as (partition by lead_key order by distance)
    qualify is_backer
),

expected as (
    select
        totals.*,
        {{ chance_of_backing(
            "given / lookalikes", "leads.all_backers - backers", "leads.all_given - given"
        ) }} as chance
    from running_totals as totals
    inner join {{ leads }} as leads on totals.lead_key = leads.lead_key
    -- Past half of the users, the rest are the unusual ones.
    where 2 * lookalikes <= {{ users }}
)

select
    lead_key,
    reach,
    lookalikes,
    raters,
    backers,
    mean_ratings,
    chance,
    {{ surprise("backers", "lookalikes", "chance") }} as surprise
from expected
qualify row_number() over (partition by lead_key order by surprise desc, reach asc) = 1
