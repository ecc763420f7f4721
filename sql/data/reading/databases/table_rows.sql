select * from {{ rows }}
