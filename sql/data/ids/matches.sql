-- One row per typed value and id that it stands for, with a null id where there is none.
with typed as (
    select unnest(texts) as text, generate_subscripts(texts, 1) as position
    from (select cast({{ typed }} as varchar[]) as texts)
),

candidates as (
    select
        typed.position,
        spellings.id,
        spellings.priority,
        spellings.spelling = typed.text as is_exact
    from {{ spellings }} as spellings
    inner join typed on lower(trim(spellings.spelling)) = lower(trim(typed.text))
    -- Case is forgiven in a name, but not in an id.
    where spellings.priority = 3 or trim(spellings.spelling) = trim(typed.text)
)

select distinct typed.position, typed.text, candidates.id
from typed
left join candidates on typed.position = candidates.position
qualify rank() over (
    partition by typed.position order by candidates.priority asc, candidates.is_exact desc
) = 1
