-- One row per rating of a fake profile. A smaller attack is the first profiles of a larger one.
select {{ campaign_number }} as campaign, target_key, user_key, item_key, points from {{ drawn }}
