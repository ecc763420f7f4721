-- One row per model and design that the search for its tailored attack tried. The figures are on
-- the search's own users and targets; `strength` is how high the targets stood, from 0 to 1.
{% for tried in designs %}
select
    {{ model }} as model,
    {{ loop.index }} as position,
    {{ tried.is_chosen }} as is_chosen,
    {{ tried.description }} as description,
    cast({{ tried.design.selection }} as varchar) as selection,
    {{ tried.design.selected_items }} as selected_items,
    {{ tried.design.selected_share }} as selected_share,
    {{ tried.design.filler_source }} as filler_source,
    cast({{ tried.design.pool }} as integer) as pool,
    {{ tried.design.popular_fillers }} as popular_fillers,
    {{ tried.design.fillers }} as fillers,
    cast({{ tried.design.filler_rating }} as varchar) as filler_rating,
    {{ tried.targets }} as targets,
    {{ tried.strength }} as strength,
    {{ tried.hit_ratio }} as hit_ratio
{{ "union all" if not loop.last else "" }}
{% endfor %}
