select count(distinct user_key) as accounts from {{ injected }}
