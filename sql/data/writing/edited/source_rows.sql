-- One row per row of the source, with its place there.
select * from {{ rows }}
