-- Whether two ids differ only in the spaces around them. A secret's id may have left the data.
with ids as (
    select item_id as id from {{ items }}
    union
    select unnest(consequent) as id from {{ secrets }}
)

select count(distinct trim(cast(id as varchar))) < count(*) as has_padded_twins from ids
