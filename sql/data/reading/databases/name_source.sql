create or replace temporary view source as select * from {{ rows }}
