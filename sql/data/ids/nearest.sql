-- The few spellings that are most like a typed value.
select spelling
from {{ spellings }}
where priority != 2
group by spelling
order by jaro_winkler_similarity(lower(spelling), lower({{ typed }})) desc, spelling asc
limit {{ most }}
