select (select count(*) from {{ every }}) - (select count(*) from {{ kept }}) as left_out
