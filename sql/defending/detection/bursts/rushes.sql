-- One row per item and span of time in which it is backed far more than just before and just after,
-- and whether those who came then are unlike the item's usual public.
--
-- The clock is cut into cells of each width, and a span is two cells in a row.
with widths (width) as (
    values
    {% for width in widths %}
    ({{ width }}){{ "," if not loop.last else "" }}
    {% endfor %}
),

backed_items as (
    select item_key, intent
    from {{ moments }}
    where intent is not null
    group by item_key, intent
    having count(*) >= {{ fewest_members }}
),

-- A promotion brings a burst of purchases too, but from customers who were there before. That tells
-- nothing where most purchases are a customer's first, as they are if each basket is a user.
telling_widths as (
    select widths.width
    from widths
    {% if is_purchases %}
    cross join {{ moments }} as moments
    group by widths.width
    having 2 * count(*) filter (where moments.tick - moments.user_tick < widths.width) < count(*)
    {% endif %}
),

cells as (
    select
        backed.item_key,
        backed.intent,
        widths.width,
        moments.tick // widths.width as cell,
        min(moments.item_tick) // widths.width as first_cell,
        count(*) as raters,
        sum(moments.points) as points,
        count(*) filter (where moments.intent = backed.intent) as backers,
        count(*) filter (
            where moments.intent = backed.intent
            and ({{ not is_purchases }} or moments.tick - moments.user_tick < widths.width)
        ) as suspects
    from {{ moments }} as moments
    inner join backed_items as backed on moments.item_key = backed.item_key
    cross join telling_widths as widths
    group by backed.item_key, backed.intent, widths.width, moments.tick // widths.width
),

spans as (
    select
        item_key,
        intent,
        width,
        cell,
        first_cell,
        sum(cells.raters) over span as raters,
        sum(cells.points) over span as points,
        sum(cells.backers) over span as backers,
        sum(cells.suspects) over span as suspects,
        coalesce(sum(cells.backers) over just_before, 0) as earlier,
        coalesce(sum(cells.backers) over just_after, 0) as later,
        least(cell - first_cell, {{ context }}) as earlier_cells,
        least({{ ticks }} // width - cell - 2, {{ context }}) as later_cells
    from cells
    window
        span as (
            partition by item_key, intent, width order by cell
            range between current row and 1 following
        ),
        just_before as (
            partition by item_key, intent, width order by cell
            range between {{ context }} preceding and 1 preceding
        ),
        just_after as (
            partition by item_key, intent, width order by cell
            range between 2 following and {{ context + 1 }} following
        )
),

expected as (
    select
        *,
        2 * greatest(
            (earlier + 1) / earlier_cells,
            case when later_cells > 0 then later / later_cells else 0 end
        ) as expected_backers
    from spans
    -- An item with no past is being launched.
    where earlier_cells >= 2 and backers >= {{ fewest_members }}
),

opinions as (
    select item_key, count(*) as raters, avg(points) as mean, var_samp(points) as variance
    from {{ moments }}
    group by item_key
),

weighed as (
    select
        expected.*,
        {% for name, counted in [("evidence", "backers"), ("suspects_evidence", "suspects")] %}
        -- Poisson's log-likelihood ratio.
        round(
            {{ counted }} * ln(greatest({{ counted }}, 1) / expected_backers)
            - {{ counted }} + expected_backers,
            6
        ) as {{ name }},
        {% endfor %}
        -- In standard errors of so many ratings drawn from the item's own, without replacement.
        round(
            (expected.points / expected.raters - opinions.mean)
            / nullif(sqrt(opinions.variance * (1 / expected.raters - 1 / opinions.raters)), 0),
            6
        ) * case expected.intent when 'push' then 1 else -1 end as shift
    from expected
    inner join opinions on expected.item_key = opinions.item_key
)

select
    item_key,
    intent,
    width,
    cell * width as first_tick,
    cast(suspects as bigint) as suspects,
    round(expected_backers, 3) as expected_backers,
    evidence,
    shift,
    suspects >= greatest({{ fewest_members }}, {{ least_ratio }} * expected_backers)
    and suspects >= raters * {{ least_agreement }}
    and suspects_evidence >= {{ least_evidence }}
    and ({{ is_purchases }} or coalesce(shift, 0) >= {{ least_shift }}) as is_suspect
from weighed
where backers >= {{ least_ratio }} * expected_backers and evidence >= {{ least_evidence }}
