-- One row per rating that the lists of these folds are made from.
select * from {{ known }}
where scenario between {{ folds[0] }} and {{ folds[-1] }}
