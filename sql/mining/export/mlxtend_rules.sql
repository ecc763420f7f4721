-- One row per rule, under the column names of mlxtend's association_rules.
--
-- noqa: disable=references.special_chars
select
    {{ "group_id," if is_grouped else "" }}
    antecedent as antecedents,
    consequent as consequents,
    support / confidence as "antecedent support",
    confidence / lift as "consequent support",
    support,
    confidence,
    lift,
    cast(1 as double) as representativity,
    leverage,
    conviction,
    zhang as zhangs_metric,
    jaccard,
    certainty,
    kulczynski
from {{ rules }}
