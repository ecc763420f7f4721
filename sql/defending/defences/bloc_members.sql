-- One row per scenario and user who holds the whole of a bloc's rule.
select distinct holdings.scenario, holdings.user_key
from {{ holdings }} as holdings
inner join {{ blocs }} as blocs
    on holdings.scenario = blocs.scenario and holdings.consequent = blocs.consequent
where holdings.held & ((2 << blocs.length) - 1) = (2 << blocs.length) - 1
