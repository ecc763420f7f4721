-- One row per trial of a range of probes.
select * from {{ trials }}
qualify ntile({{ parts }}) over (order by probe_key, scenario) = {{ part }}
