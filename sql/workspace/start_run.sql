-- A run is marked as interrupted from the start, so that it stays so if the process is killed.
begin transaction;

create schema {{ schema }};

insert into _robustsql.runs by name
select
    {{ name }} as run,
    coalesce(max(position), 0) + 1 as position,
    {{ command }} as command,
    'interrupted' as status,
    make_timestamp(epoch_us(now())) as started_at,
    {{ options }} as options,
    {{ seed }} as seed,
    {{ versions }} as versions
from _robustsql.runs;

commit;
