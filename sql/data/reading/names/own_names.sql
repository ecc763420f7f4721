-- One row per item that the source itself gives a name.
select *
from read_csv(  -- noqa: PRS
    {{ path }},
    auto_detect = false,
    header = false,
    columns = { 'item_id': 'varchar', 'name': 'varchar' }
)
