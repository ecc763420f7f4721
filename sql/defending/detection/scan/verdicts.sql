-- One row per lead: its group of look-alike users, the evidence against it, and the verdict.
{% from "defending/detection/evidence.sql" import odds_ratio, surprise %}
with surroundings as (
    select circles.lead_key, count(*) as within_twice_the_reach
    from {{ circles }} as circles
    inner join {{ distances }} as distances on circles.lead_key = distances.lead_key
    where distances.distance <= 4 * greatest(circles.reach, 1)
    group by circles.lead_key
),

with_taste as (
    select members.lead_key
    from {{ members }} as members
    left join {{ taste_odds }} as tastes on members.user_key = tastes.user_key
    group by members.lead_key
    having 2 * count(*) filter (where tastes.has_taste) > count(*)
),

weighed as (
    select
        circles.lead_key,
        leads.item_key,
        bands.intent,
        circles.lookalikes,
        cast(circles.raters as bigint) as raters,
        cast(circles.backers as bigint) as backers,
        round(circles.lookalikes * circles.chance, 3) as expected_backers,
        -- Among real users, twice the radius holds four times as many or more. An island is
        -- further evidence, as far as the backers make it up.
        {{ surprise("lookalikes", "within_twice_the_reach", 0.25) }} as isolation,
        round(circles.surprise + isolation * circles.backers / circles.lookalikes, 3) as evidence,
        -- The price of choosing the item and band, and a centre and a spread per signal (BIC).
        round(ln(4.0 * {{ items }}) + {{ signals | length }} * ln({{ users }}), 3)
            as evidence_needed,
        round({{ odds_ratio("circles.backers", "circles.lookalikes", "circles.chance") }}, 3)
            as odds_ratio,
        -- Look-alikes with another target may rate this item as a filler, which is no dissent.
        circles.raters - circles.backers
        - (circles.lookalikes - circles.backers) * circles.mean_ratings / {{ items }}
        <= circles.raters * (1 - bands.share) * {{ most_dissent }} as is_unanimous,
        coalesce(choices.is_taste, false) as is_taste,
        with_taste.lead_key is not null as has_taste
    from {{ circles }} as circles
    inner join surroundings on circles.lead_key = surroundings.lead_key
    inner join {{ leads }} as leads on circles.lead_key = leads.lead_key
    inner join {{ bands }} as bands on leads.band_key = bands.band_key
    left join {{ choices }} as choices on circles.lead_key = choices.lead_key
    left join with_taste on circles.lead_key = with_taste.lead_key
),

judged as (
    select
        *,
        is_unanimous
        and not is_taste
        and backers >= {{ fewest_backers }}
        and evidence >= evidence_needed
        and odds_ratio >= {{ least_odds_ratio }} as stands_out
    from weighed
),

-- A campaign may deal its targets out among its profiles, so that each has few of the look-alikes.
campaigns as (
    select circles.lead_key, count(*) as backers
    from {{ circles }} as circles
    inner join {{ distances }} as distances on circles.lead_key = distances.lead_key
    where
        distances.distance <= circles.reach
        and distances.user_key in (
            select user_key from {{ members }}
            where lead_key in (select lead_key from judged where stands_out and not has_taste)
        )
    group by circles.lead_key
)

select
    judged.*,
    stands_out and case
        when has_taste then judged.backers >= lookalikes * {{ least_backing_with_taste }}
        else campaigns.backers >= lookalikes * {{ least_backing }}
    end as is_attack
from judged
left join campaigns on judged.lead_key = campaigns.lead_key
