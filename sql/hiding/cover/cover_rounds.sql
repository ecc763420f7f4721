-- One row per round of the cover: the rules that were open before it, and the deletions it made.
-- A pass starts from freshly mined rules, and ends by taking back the needless deletions.
select
    unnest(cast({{ passes }} as integer[])) as pass,
    unnest(cast({{ rounds }} as integer[])) as round,
    unnest(cast({{ open_rules }} as bigint[])) as open_rules,
    unnest(cast({{ deletions }} as bigint[])) as deletions
