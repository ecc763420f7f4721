select coalesce(max(len(antecedent)), 0) as size from {{ rules }}
