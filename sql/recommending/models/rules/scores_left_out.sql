-- One row per rating that a rule speaks of, given the rest of the profile.
{% from "macros/scores.sql" import same_pair %}
select offers.scenario, offers.user_key, offers.item_key, offers.score, offers.score as leaning
from {{ offers }} as offers
semi join {{ cuts }} as cuts on {{ same_pair("offers", "cuts") }} and offers.cut = cuts.cut
