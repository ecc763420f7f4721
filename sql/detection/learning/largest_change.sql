-- How far the last step moved any weight.
select max(abs(last_change)) from {{ weights }}
