-- One row per item and member of its neighborhood, by their keys.
with members as (
    select item_number, len(members) as size, unnest(members) as member_number
    from {{ neighborhoods }}
)

select own.scenario, members.item_number, own.item_key, members.size, member.item_key as member_key
from members
inner join {{ items }} as own on members.item_number = own.item_number
inner join {{ items }} as member on members.member_number = member.item_number
