-- One row per scenario and frequent token.
select scenario, item_key as item_id, count, baskets from {{ items }}
where count >= min_count
