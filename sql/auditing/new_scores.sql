-- One row per score of a batch of probes.
select scenario, user_key, item_key, score from {{ scores }}
