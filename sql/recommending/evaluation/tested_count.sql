select count(fold) as tested from {{ split }}
