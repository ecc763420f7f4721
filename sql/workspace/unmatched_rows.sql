-- How many rows each of two tables has that the other lacks.
with only_left as (select * from {{ left }} except all select * from {{ right }}),

only_right as (select * from {{ right }} except all select * from {{ left }})

select
    (select count(*) from only_left) as left_rows,
    (select count(*) from only_right) as right_rows
