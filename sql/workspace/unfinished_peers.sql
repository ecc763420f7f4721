-- One row per unfinished run of the same command, release and input as this one, newest first.
select peers.run, peers.options, own.options as own_options
from _robustsql.runs as own
inner join _robustsql.runs as peers
    on
        own.command = peers.command
        and own.input_fingerprint = peers.input_fingerprint
        and (own.versions ->> 'robustsql') = (peers.versions ->> 'robustsql')
where own.run = {{ run }} and peers.run != {{ run }} and peers.status != 'finished'
order by peers.position desc
