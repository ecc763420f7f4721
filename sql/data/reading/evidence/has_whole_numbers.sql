select bool_or(regexp_full_match(trim({{ field.name }}), '[0-9]+')) as has_whole_numbers
from {{ rows }}
