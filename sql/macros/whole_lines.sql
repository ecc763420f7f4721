{# Included in a call of read_csv: each line is one cell, since no text has this separator. #}
auto_detect = false,
header = false,
columns = { 'line': 'varchar' },
delim = chr(30) || chr(31),
quote = '',
escape = ''
