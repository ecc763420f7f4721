-- One row: how many accounts are real, and how many fake.
select
    count(*) filter (where not is_fake) as real_accounts,
    count(*) filter (where is_fake) as fake_accounts
from {{ labels }}
