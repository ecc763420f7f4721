select sum(weight) as tickets from {{ pool }}
