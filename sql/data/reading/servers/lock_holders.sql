-- For PostgreSQL. One row per session whose lock on a table is in the way.
select
    concat_ws(' ', nullif(sessions.application_name, ''), 'of', sessions.usename)
    || ' (PID ' || locks.pid || ')' as holder
from pg_locks as locks
left join pg_stat_activity as sessions on locks.pid = sessions.pid
where
    locks.relation = to_regclass({{ table }})
    and locks.database = (select oid from pg_database where datname = current_database())
    and locks.granted
    and locks.pid != pg_backend_pid()
    and ({{ to_write }} or locks.mode = 'AccessExclusiveLock')
order by locks.mode = 'AccessShareLock', locks.pid
