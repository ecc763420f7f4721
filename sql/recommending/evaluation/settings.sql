-- One row per setting that was tried: its name in the other tables, whose it is, and its options.
select
    unnest({{ names }}) as model,
    unnest({{ recommenders }}) as recommender,
    unnest({{ flags }}) as options
