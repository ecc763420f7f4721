select item_key from {{ items }} semi join {{ chosen }} using (item_id)
order by item_key
