-- One row per user and kind of tie: how the other users who share the user's ties are labelled.
--
-- A user's own label is taken out, so labelled and unlabelled users are described alike.
with labelled_ties as (
    select
        ties.*,
        -- A tie to a short profile says more than a tie to a long one.
        1000000 // (1 + count(*) over (partition by ties.user_key, ties.kind)) as closeness,
        coalesce(cast(labels.is_fake as integer), 0) as own_fake,
        coalesce(cast(not labels.is_fake as integer), 0) as own_genuine
    from {{ ties }} as ties
    left join {{ labels }} as labels on ties.user_key = labels.user_key
),

tie_totals as (
    select
        kind,
        item_key,
        detail,
        sum(own_fake) as all_fakes,
        sum(own_genuine) as all_genuine,
        sum(own_fake * closeness) as all_close_fakes,
        sum(own_genuine * closeness) as all_close_genuine
    from labelled_ties
    group by kind, item_key, detail
),

-- In millionths, so that the sums are exact.
others as (
    select
        ties.user_key,
        ties.kind,
        cast(all_fakes - own_fake as bigint) as fakes,
        cast(all_genuine - own_genuine as bigint) as genuine,
        all_close_fakes - own_fake * closeness as close_fakes,
        all_close_genuine - own_genuine * closeness as close_genuine,
        1000000 * fakes // (fakes + genuine + 1) as fake_share,
        1000000 * genuine // (fakes + genuine + 1) as genuine_share,
        cast(1e6 * ln((fakes + 1) / (genuine + 1)) as bigint) as log_odds
    from labelled_ties as ties
    inner join tie_totals as totals
        on ties.kind = totals.kind
        and ties.item_key = totals.item_key
        and ties.detail = totals.detail
)

select
    user_key,
    kind,
    ln(1 + sum(fakes)) as fakes,
    ln(1 + sum(genuine)) as genuine,
    sum(fake_share) / 1e6 / (count(*) + 1) as mean_fake_share,
    sum(genuine_share) / 1e6 / (count(*) + 1) as mean_genuine_share,
    ln(1 + sum(fake_share) / 1e6) as total_fake_share,
    ln(1 + sum(genuine_share) / 1e6) as total_genuine_share,
    ln(1 + sum(close_fakes) / 1e3 / (count(*) + 1)) as closeness_to_fakes,
    ln(1 + sum(close_genuine) / 1e3 / (count(*) + 1)) as closeness_to_genuine,
    max(fake_share) / 1e6 as highest_fake_share,
    sum(log_odds) / 1e6 / (count(*) + 1) as mean_log_odds
from others
group by user_key, kind
