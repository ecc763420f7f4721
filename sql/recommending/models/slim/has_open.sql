select exists(select 1 from {{ guesses }} where not is_done) as has_open
