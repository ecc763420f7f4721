{# The body of a recursive `eliminated (done, row_key, column_key, cell)`: Gauss-Jordan elimination.

   `system` is (row_key, column_key, cell), with a matrix in the columns 1 to `size`. Where `done` is
   `size`, each other column holds its solution. The matrix is positive definite, so the pivots need
   no search. #}
{% macro elimination(system, size) -%}
select 0 as done, row_key, column_key, cell from {{ system }}
union all
select
    done + 1 as done,
    row_key,
    column_key,
    case
        when row_key = done + 1 then cell / pivot_cell
        else cell - in_pivot_column * in_pivot_row / pivot_cell
    end as cell
from (
    select
        *,
        max(case when row_key = done + 1 then cell end) over (partition by column_key)
            as in_pivot_row,
        max(case when column_key = done + 1 then cell end) over (partition by row_key)
            as in_pivot_column,
        max(case when row_key = done + 1 and column_key = row_key then cell end) over ()
            as pivot_cell
    from eliminated
    where done < {{ size }}
)
{%- endmacro %}
