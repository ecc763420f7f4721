-- One row per rule that is among the best by lift, by confidence or by count.
{% set group = "group_id, " if is_grouped else "" %}
with best as (
    {% for measure in ("lift", "confidence", "count") %}
    (
        select {{ group }}antecedent, consequent, count, support, confidence, lift
        from {{ rules }}
        order by {{ measure }} desc, lift desc, count desc, {{ group }}antecedent, consequent
        limit {{ most_rows }}
    )
    {{ "union" if not loop.last else "" }}
    {% endfor %}
)

select * from best
order by lift desc, confidence desc, count desc, {{ group }}antecedent asc, consequent asc
