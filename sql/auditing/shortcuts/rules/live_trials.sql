-- One row per trial of a scenario in which a rule may speak of the target.
select * from {{ trials }} where scenario in (select scenario from {{ items }})
