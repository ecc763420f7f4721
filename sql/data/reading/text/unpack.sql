copy (  -- noqa: PRS
    select line
    from read_csv(
        {{ packed }},
        {% include "macros/whole_lines.sql" %}

    )
) to {{ path }} (format csv, header false, quote '', escape '')
