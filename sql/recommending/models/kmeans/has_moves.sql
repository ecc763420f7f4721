select count(*) > 0 as has_moves
from {{ assignment }}
where has_moved
