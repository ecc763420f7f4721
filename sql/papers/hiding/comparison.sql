-- One row per method and measure, with two items hidden: our mean and our greatest value over the
-- sizes, and what the paper's text reports.
with published (method, measure, paper) as (
    values
    ('dcbs', 'failure_share', 'at most 0.09'),
    ('dcbs', 'lost_share', '0'),
    ('dcbs', 'new_share', 'at most 0.11'),
    ('dcbs', 'altered_share', 'more than dcds'),
    ('dcbs', 'seconds', 'less than dcds'),
    ('dcds', 'failure_share', '0'),
    ('dcds', 'lost_share', 'about 0.04'),
    ('dcds', 'new_share', 'at most 0.01')
),

measured as (
    select
        method,
        unnest(['seconds', 'altered_share', 'failure_share', 'lost_share', 'new_share']) as measure,
        unnest([seconds, altered_share, failure_share, lost_share, new_share]) as value
    from {{ results }}
    where hidden_items = 2 and not is_reversed
)

select
    measured.measure,
    measured.method,
    round(avg(measured.value), 4) as mean,
    round(max(measured.value), 4) as greatest,
    published.paper
from measured
left join published on measured.method = published.method and measured.measure = published.measure
group by measured.measure, measured.method, published.paper
