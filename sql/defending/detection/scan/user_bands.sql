-- One row per user, band and tier: how many ratings in the band the user gave to items that are
-- nearly as popular as the tier's, or more.
with tier_counts as (
    select user_key, band_key, tier, count(*) as given
    from {{ backing }}
    group by user_key, band_key, tier
),

tiers as (
    select distinct tier from tier_counts
)

select tier_counts.user_key, tier_counts.band_key, tiers.tier, sum(tier_counts.given) as given
from tier_counts
inner join tiers on tier_counts.tier >= tiers.tier - 1
group by tier_counts.user_key, tier_counts.band_key, tiers.tier
