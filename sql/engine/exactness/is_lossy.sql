-- noqa: disable=PRS
cast(try_cast({{ column }} as {{ type }}) as varchar) is distinct from cast({{ column }} as varchar)
