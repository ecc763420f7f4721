-- One row per model and run of 10-fold cross-validation by users.
select model, {{ run }} as run, nmae, coverage
from {{ accuracy }}
