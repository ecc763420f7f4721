copy (  -- noqa: PRS
    select line
    from read_csv(
        {{ packed }},
        auto_detect = false,
        header = false,
        columns = { 'line': 'varchar' },
        delim = chr(30) || chr(31),
        quote = '',
        escape = ''
    )
) to {{ path }} (format csv, header false, quote '', escape '')
