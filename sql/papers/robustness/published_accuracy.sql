-- One row per line of the paper's Tables 1 and 2, as it is printed there.
select published.*
from (
    values
    ('nmae', 'rules', 0.3293, 0.3292, 0.3287, 0.3291, 0.0003),
    ('nmae', 'knn', 0.3332, 0.3337, 0.3339, 0.3336, 0.0003),
    ('coverage', 'rules', 0.4701, 0.4716, 0.4718, 0.4712, 0.0009),
    ('coverage', 'knn', 0.9942, 0.9941, 0.9942, 0.9942, 0.0002)
) as published (measure, model, run_1, run_2, run_3, mean, stdev)
