-- One row per model, ours and the paper's: its NMAE (table_1) or coverage (table_2) in each run.
select
    model,
    'ours' as origin,
    {% for run in (1, 2, 3) %}
    max({{ measured }}) filter (where run = {{ run }}) as run_{{ run }},
    {% endfor %}
    round(avg({{ measured }}), 10) as mean,
    round(stddev_samp({{ measured }}), 10) as stdev
from {{ accuracy }}
group by model
union all
select model, 'paper' as origin, run_1, run_2, run_3, mean, stdev
from {{ published }}
where measure = {{ measure }}
