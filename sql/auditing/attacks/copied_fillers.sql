-- One row per fake profile and rating of the real user whom it copies.
select profiles.target_key, profiles.profile, donated.item_key, donated.points
from {{ profiles }} as profiles
inner join {{ training }} as donated on profiles.donor_key = donated.user_key
{% if selected %}
anti join {{ selected }} as selected
    on profiles.target_key = selected.target_key and donated.item_key = selected.item_key
{% endif %}
where donated.item_key != profiles.target_key
