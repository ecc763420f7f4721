-- One row per fake rating of some targets of a campaign.
select {{ campaign }} as campaign, target_key, user_key, item_key, points from {{ drawn }}
