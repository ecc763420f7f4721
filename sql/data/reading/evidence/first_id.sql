-- Any id will do.
select {{ owner }} from {{ lines }} limit 1  -- noqa: AM09
