-- One row per candidate of one part.
select * exclude (part) from {{ candidates }}
where part = {{ part }}
