select coalesce(max(batch), 0) as batches from {{ batches }}
