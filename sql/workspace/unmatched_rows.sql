-- How many rows each of two tables has that the other lacks.
with only_left as (
    select * from {{ left_table }}
    except all
    select * from {{ right_table }}
),

only_right as (
    select * from {{ right_table }}
    except all
    select * from {{ left_table }}
)

select
    (select count(*) from only_left) as left_rows,
    (select count(*) from only_right) as right_rows
