create table {{ target }} as select * from {{ rows }}
