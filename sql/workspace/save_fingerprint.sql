update _robustsql.runs set input_fingerprint = {{ fingerprint }}
where run = {{ run }}
