create table {{ name }} as select * from {{ rows }}
