-- One row per rule that is hidden, lost, new, or a failure: sensitive and still minable. Its
-- figures are null on the side where it is not minable.
with pairs as (
    select
        case
            when sanitized.is_sensitive then 'failure'
            when original.is_target then 'hidden'
            when original.is_stated and sanitized.is_stated is not true then 'lost'
            when sanitized.is_stated and original.is_stated is not true then 'new'
        end as change,
        coalesce(original.antecedent, sanitized.antecedent) as antecedent,
        coalesce(original.consequent, sanitized.consequent) as consequent,
        coalesce(original.is_sensitive, sanitized.is_sensitive) as is_sensitive,
        original.count as count_before,
        sanitized.count as count_after,
        original.count / nullif(original.antecedent_count, 0) as confidence_before,
        sanitized.count / nullif(sanitized.antecedent_count, 0) as confidence_after
    from {{ before }} as original
    full join {{ after }} as sanitized
        on original.antecedent = sanitized.antecedent and original.consequent = sanitized.consequent
)

select * from pairs
where change is not null
