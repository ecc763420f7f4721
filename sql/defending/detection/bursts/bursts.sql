-- One row per item and span of time in which it is backed far more than just before and just after.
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
        sum(cells.suspects) over span as backers,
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
)

select
    item_key,
    intent,
    width,
    cell * width as first_tick,
    cast(backers as bigint) as backers,
    round(expected_backers, 3) as expected_backers
from expected
where
    backers >= {{ least_ratio }} * expected_backers
    and backers >= raters * {{ least_agreement }}
    -- Poisson's log-likelihood ratio.
    and round(backers * ln(backers / expected_backers) - backers + expected_backers, 6)
    >= {{ least_evidence }}
