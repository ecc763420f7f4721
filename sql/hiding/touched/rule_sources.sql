-- One row per frequent itemset of several items that holds an anchor.
select * from {{ itemsets }}
where is_touched
