select min(min_count) as min_count from {{ items }}
