-- One row per edge that is the reason for a recommendation.
select edges.*
from {{ edges }} as edges
semi join {{ winners }} as winners on edges.node = winners.node and edges.token = winners.token
