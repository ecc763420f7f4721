-- One row per tenth of the scale of scores: how many users are flagged there, and how many not.
select
    tenths.tenth / 10 as lowest,
    count(*) filter (where suspects.is_flagged) as flagged,
    count(*) filter (where not suspects.is_flagged) as cleared
from range(10) as tenths (tenth)
left join {{ suspects }} as suspects on least(floor(10 * suspects.score), 9) = tenths.tenth
group by tenths.tenth
order by tenths.tenth
