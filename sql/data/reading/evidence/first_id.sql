select {{ owner }} from {{ lines }} limit 1
