-- For MySQL. One row per DECIMAL column.
--
-- It reads a backslash in quotes as an escape, so names are compared by their bytes.
select cast(column_name as char) as name
from information_schema.columns
where
    hex(table_schema) = {{ schema_hex }} and hex(table_name) = {{ name_hex }}
    and data_type = 'decimal'
