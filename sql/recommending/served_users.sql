select
    (select count(distinct user_key) from {{ profiles }}) as asked,
    (select count(*) from {{ recommendations }} where rank = 1) as served
