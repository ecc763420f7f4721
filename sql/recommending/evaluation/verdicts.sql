-- One row per held-out rating: a like if it is above the mean of its user's known ratings.
--
-- With no known rating there is no mean, and so no verdict.
select
    hidden.*,
    {% if leaves_out %}
    case
        when count(*) over (partition by hidden.scenario, hidden.user_key) > 1
            then hidden.points > cuts.cut
    end as is_like
    {% else %}
    hidden.points > cuts.cut as is_like
    {% endif %}
from {{ hidden }} as hidden
left join {{ cuts }} as cuts
    on hidden.scenario = cuts.scenario and hidden.user_key = cuts.user_key
