{# Included in a call of read_csv: where the rows are, in a staged copy or in its original. #}
{% if original is defined %}
{{ path }}, new_line = {{ original.new_line }}, skip = {{ original.skip }}, encoding = {{ original.encoding }},
{% else %}
{{ path }}, new_line = '\n',
{% endif %}
