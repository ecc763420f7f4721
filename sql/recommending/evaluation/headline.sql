select model, nmae, coverage from {{ accuracy }}
order by nmae asc nulls last, model asc
