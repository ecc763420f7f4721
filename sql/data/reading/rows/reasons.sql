select reason, sum(rows) as total from {{ rows }} group by reason order by total desc, reason asc
