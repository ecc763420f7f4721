-- noqa: disable=PRS
{% from "macros/casts.sql" import with_casts %}
{{ with_casts(casts) }}
