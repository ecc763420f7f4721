-- One row per item of a cart and item of the data that it stands for, with no key if there is none.
with texts as (
    select distinct cast(item_id as varchar) as text from {{ lines }}
),

-- Case is forgiven in a name, but not in an id.
candidates as (
    select texts.text, spellings.id, spellings.priority, spellings.spelling = texts.text as is_exact
    from {{ spellings }} as spellings
    inner join texts on lower(trim(spellings.spelling)) = lower(trim(texts.text))
    where spellings.priority = 3 or trim(spellings.spelling) = trim(texts.text)
),

best as (
    select text, id
    from candidates
    qualify rank() over (partition by text order by priority asc, is_exact desc) = 1
)

select lines.basket_id, lines.item_id, items.item_key
from {{ lines }} as lines
left join best on cast(lines.item_id as varchar) = best.text
left join {{ items }} as items on best.id = items.item_id
