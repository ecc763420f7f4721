select count(*) filter (where sign = 0) as unbought, count(*) filter (where sign < 0) as returned
from {{ lines }}
