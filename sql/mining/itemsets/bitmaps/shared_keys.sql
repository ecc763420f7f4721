-- How many itemsets have the key of another. With none, every look-up by key is exact.
select count(*) - count(distinct itemset_key) as shared_keys from {{ itemsets }}
