-- For MySQL.
select database() as name
