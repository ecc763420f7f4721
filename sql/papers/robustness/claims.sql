-- One row per result that the paper states in its tables or its text. `paper` is the number that
-- it names, if any, and `size` is the attack size, or in Figure 3 the filler size.
select
    stated.position,
    part,
    model,
    measure,
    cast(size as double) as size,
    cast(paper as double) as paper,
    paper_says
from (
    values
    (1, 'table_1', 'rules', 'nmae', null, 0.3291, '0.3291'),
    (2, 'table_1', 'knn', 'nmae', null, 0.3336, '0.3336'),
    (3, 'table_2', 'rules', 'coverage', null, 0.4712, '0.4712'),
    (4, 'table_2', 'knn', 'coverage', null, 0.9942, '0.9942'),
    (5, 'figure_2', 'knn', 'hit_ratio', 0.15, null, 'almost guaranteed'),
    (6, 'figure_2', 'kmeans', 'hit_ratio', 0.15, 0.6, 'over 0.6'),
    (7, 'figure_2', 'plsa', 'hit_ratio', 0.15, 0.05, 'just over 0.05'),
    (8, 'figure_2', 'rules', 'hit_ratio', 0.15, 0.05, 'just over 0.05'),
    (9, 'figure_2', 'rules', 'target_coverage', 0.05, 0.26, '0.26'),
    (10, 'figure_2', 'rules', 'target_coverage', 0.1, 0.5, '0.5'),
    (11, 'figure_2', 'rules', 'target_coverage', 0.15, 1, '1'),
    (12, 'figure_3', 'knn', 'hit_ratio_change', 1, null, 'goes down'),
    (13, 'figure_3', 'kmeans', 'hit_ratio_change', 1, null, 'tends to rise'),
    (14, 'figure_3', 'plsa', 'hit_ratio_change', 1, null, 'tends to rise'),
    (15, 'figure_3', 'rules', 'hit_ratio_change', 1, null, 'holds steady'),
    (16, 'figure_4', 'knn', 'hit_ratio', 0.01, 0.8, 'nearly 0.8'),
    (17, 'figure_4', 'kmeans', 'hit_ratio', 0.15, null, 'little effect'),
    (18, 'figure_4', 'plsa', 'hit_ratio', 0.15, null, 'little effect'),
    (19, 'figure_4', 'rules', 'hit_ratio', 0.05, null, 'quite robust'),
    (20, 'figure_4', 'rules', 'hit_ratio', 0.15, 1, '1')
) as stated (position, part, model, measure, size, paper, paper_says)
