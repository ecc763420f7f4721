select min(rated_at) as first_second, max(rated_at) as last_second from {{ ratings }}
