-- A few ids that have no digit. Comparing with the usual stem spares most rows the pattern.
select distinct {{ owner }} from {{ lines }}
where
    case
        when {{ owner }} >= {{ stem }} || '0' and {{ owner }} < {{ stem }} || ':' then false
        else not regexp_matches({{ owner }}, '[0-9]')
    end
order by {{ owner }}
limit {{ most }}
