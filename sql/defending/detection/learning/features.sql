-- One row per user and feature, in standard deviations from the mean of all users.
{% from "defending/detection/evidence.sql" import standard_score %}
{% set measures = [
    "fakes", "genuine", "mean_fake_share", "mean_genuine_share",
    "total_fake_share", "total_genuine_share", "highest_fake_share", "mean_log_odds",
    "closeness_to_fakes", "closeness_to_genuine",
] %}
with kinds (kind, family) as (
    values (1, 'items'), (2, 'ratings'), (3, 'pairs')
),

-- A user with one item has no pairs.
all_tied_labels as (
    select users.user_key, kinds.family, tied_labels.* exclude (user_key)
    from {{ users }} as users
    cross join kinds
    left join {{ tied_labels }} as tied_labels
        on users.user_key = tied_labels.user_key and kinds.kind = tied_labels.kind
),

raw_features as (
    {% for measure in measures %}
    select user_key, family, '{{ measure }}' as feature, coalesce({{ measure }}, 0) as value
    from all_tied_labels
    union all
    {% endfor %}
    select
        user_key,
        'profile' as family,
        list_extract({{ signal_names }}, signal_key) as feature,
        standard_score as value
    from {{ user_signals }}
    union all
    select
        user_key,
        'peers' as family,
        list_extract({{ signal_names }}, signal_key) as feature,
        peer_score as value
    from {{ peer_signals }}
    union all
    select user_key, 'group' as family, 'is_member' as feature, cast(is_flagged as integer) as value
    from {{ group_scores }}
    union all
    select user_key, 'intercept' as family, 'intercept' as feature, 1 as value from {{ users }}
)

select
    user_key,
    cast(dense_rank() over (order by family, feature) as integer) as feature_key,
    family,
    feature,
    case
        when family = 'intercept' then 1
        else {{ standard_score("value", "partition by family, feature") }}
    end as value
from raw_features
