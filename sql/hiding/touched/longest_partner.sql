select coalesce(max(size), 0) as size from {{ partners }}
where not holds_anchor
