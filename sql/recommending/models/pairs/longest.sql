select coalesce(max(len(item_numbers)), 0) as longest from {{ baskets }}
