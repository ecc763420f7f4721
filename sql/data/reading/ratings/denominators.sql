select list(distinct winners // gcd(total, winners)) as denominators from {{ repeats }}
