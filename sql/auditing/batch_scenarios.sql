-- One row per scenario of a batch.
select scenario, target_key, profiles, last_key from {{ scenarios }}
where scenario in (select unnest({{ numbers }}))
