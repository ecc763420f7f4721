-- One row per thing to hide, under the names that one reader has for its items.
select
    unnest({{ kinds }}) as kind,
    unnest(cast({{ antecedents }} as varchar[][])) as antecedent,
    unnest(cast({{ consequents }} as varchar[][])) as consequent
