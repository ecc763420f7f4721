-- One JSON object per row.
{% from "macros/text_formats.sql" import valid_json %}
with records as (select struct_pack(*columns(*)) as record from {{ rows }})  -- noqa: PRS

select {{ valid_json("record") }} as line
from records
