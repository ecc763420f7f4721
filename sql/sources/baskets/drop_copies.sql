alter table {{ lines }} drop column copies
