-- One row: the errors of rules and kNN, and their hit ratios under the largest attacks.
select
    max(ours) filter (where part = 'table_1' and model = 'rules') as rules_error,
    max(ours) filter (where part = 'table_1' and model = 'knn') as knn_error,
    max(ours) filter (where part = 'figure_2' and model = 'rules') as rules_hits,
    max(ours) filter (where part = 'figure_2' and model = 'knn') as knn_hits,
    max(ours) filter (where part = 'figure_4' and model = 'rules') as segment_hits
from {{ comparison }}
where measure = 'nmae' or (measure = 'hit_ratio' and size = 0.15)
