select coalesce(sum(tries), 0) as tries from {{ nodes }}
