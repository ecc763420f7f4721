-- One row per run, oldest first.
select
    run,
    {% if is_brief %}
    status,
    strftime(started_at, '%Y-%m-%d %H:%M') as started_utc,
    round(seconds, 1) as seconds,
    summary ->> 'finding' as finding
    {% else %}
    command,
    status,
    started_at as started_utc,
    seconds,
    summary ->> 'finding' as finding,
    seed,
    input_fingerprint,
    cast(options as json) as options,
    cast(versions as json) as versions
    {% endif %}
from _robustsql.runs
order by position
