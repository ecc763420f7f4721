-- One row per feature: its weight in the logistic regression, per standard deviation.
select family, feature, weight from {{ weights }} order by feature_key
