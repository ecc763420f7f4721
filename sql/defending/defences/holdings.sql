-- One row per consequent and user who holds part of its rule. Bit 0 of `held` stands for the
-- consequent, and bit n for the antecedent's nth token.
with rule_tokens as (
    select scenario, consequent, position, token from {{ antecedents }}
    union all
    select scenario, consequent, 0 as position, consequent as token
    from {{ antecedents }}
    where position = 1
)

select
    rule_tokens.scenario,
    rule_tokens.consequent,
    lines.user_key,
    bit_or(1 << rule_tokens.position) as held
from rule_tokens
inner join {{ lines }} as lines
    on rule_tokens.scenario = lines.scenario and rule_tokens.token = lines.token
group by rule_tokens.scenario, rule_tokens.consequent, lines.user_key
