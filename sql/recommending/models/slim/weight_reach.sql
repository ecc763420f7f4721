-- One row per item, with how many scores it adds to.
select scenario, neighbor_key as item_key, len(item_keys) as reach from {{ lists }}
