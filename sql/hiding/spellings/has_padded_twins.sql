-- Whether two ids differ only in the spaces around them.
select count(distinct trim(cast(item_id as varchar))) < count(*) as has_padded_twins
from {{ items }}
