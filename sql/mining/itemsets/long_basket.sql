-- The basket with the most frequent items, if it has far more than most.
with lengths as (
    select lines.basket_id, count(*) as length
    from {{ baskets.lines }} as lines
    inner join {{ items }} as items
        on lines.item_id = items.item_id
        {% if baskets.scenarios %}
        and lines.scenario = items.scenario
        {% endif %}
    group by items.scenario, lines.basket_id
)

select {{ "owners.user_id" if users else "lengths.basket_id" }} as basket_id, lengths.length
from lengths
{% if users %}
inner join {{ users }} as owners on lengths.basket_id = owners.user_key
{% endif %}
where
    lengths.length >= {{ least_length }}
    and lengths.length
    >= {{ times_the_median }} * (select median(others.length) from lengths as others)
order by lengths.length desc, lengths.basket_id asc
limit 1
