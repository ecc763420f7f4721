-- One row: the item whose turn it is.
select frequencies.item_id, frequencies.item_rank
from {{ secrets }} as secrets
inner join {{ frequency_list }} as frequencies on secrets.consequent[1] = frequencies.item_id
order by secrets.secret_key
limit 1 offset {{ turn }}
