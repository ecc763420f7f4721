-- noqa: disable=PRS
attach {{ address }} as source (
    type {{ kind }}, read_only{% if kind == "sqlite" %}, busy_timeout {{ busy_ms }}{% endif %}

)
