-- One row per item that is among the most bought of its scenario.
with ranked as (
    select
        scenario,
        item_key,
        item_number,
        share,
        row_number() over (partition by scenario order by share desc, item_key asc) as rank
    from {{ items }}
)

select scenario, item_key, item_number, share from ranked
where rank <= {{ size }}
