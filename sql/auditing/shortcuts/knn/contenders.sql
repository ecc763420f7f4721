-- One row per scenario, probe, open item and fake who rated it and passes the item's bar.
{% from "macros/pearson.sql" import vote, weight_in %}
select
    open_items.scenario,
    open_items.probe_key,
    open_items.item_key,
    open_items.has_room,
    fakes.closeness,
    {{ vote(weight_in("fakes.closeness"), "raters.deviation", scale) }} as vote
from {{ open_items }} as open_items
inner join {{ fake_raters }} as raters
    on open_items.scenario = raters.scenario and open_items.item_key = raters.item_key
inner join {{ similar_fakes }} as fakes
    on open_items.probe_key = fakes.probe_key and raters.peer_number = fakes.peer_number
where open_items.bar is null or {{ weight_in("fakes.closeness") }} > open_items.bar
