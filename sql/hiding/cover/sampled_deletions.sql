-- One row per deletion that prices are worked out from: one in so many, numbered afresh.
{% from "macros/random.sql" import integer_below %}
select deletion, cast(row_number() over () as integer) as sample_number
from {{ deletions }}
where {{ integer_below(one_in, seed, "price sample", ["deletion"]) }} = 0
