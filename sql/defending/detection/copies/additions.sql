-- One row per item that a user backs and the user's twin has not rated.
select twins.user_key, twins.twin_key, backing.item_key, backing.intent
from {{ twins }} as twins
inner join {{ backing }} as backing on twins.user_key = backing.user_key
anti join {{ ratings }} as other
    on twins.twin_key = other.user_key and backing.item_key = other.item_key
