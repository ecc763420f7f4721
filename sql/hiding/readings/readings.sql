-- One row per way to read the written file that the proof mined: the sensitive rules that it
-- showed when its turn came, after the edits for those above it, and the ones that are left.
select
    unnest(cast({{ numbers }} as integer[])) as reading,
    unnest({{ basket_columns }}) as basket_column,
    unnest({{ item_columns }}) as item_column,
    unnest({{ spellings }}) as spelling,
    nullif(unnest({{ group_ids }}), '') as group_id,
    unnest({{ releases }}) as releases,
    unnest(cast({{ baskets }} as bigint[])) as baskets,
    unnest(cast({{ min_counts }} as bigint[])) as min_count,
    unnest(cast({{ found }} as bigint[])) as rules_found,
    unnest(cast({{ rules_left }} as bigint[])) as rules_left
