select sum(baskets) as baskets from {{ groups }}
