-- How far the last step moved any weight.
select max(abs(last_change)) as largest_change from {{ weights }}
