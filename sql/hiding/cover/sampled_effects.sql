-- The effects of one deletion in so many.
{% from "macros/random.sql" import integer_below %}
select deletion, itemset from {{ effects }}
where {{ integer_below(one_in, seed, "price sample", ["deletion"]) }} = 0
