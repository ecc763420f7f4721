select max(list_length) as longest from {{ placements }}
