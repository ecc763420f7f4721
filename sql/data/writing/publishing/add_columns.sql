{% for name, type in added %}
alter table {{ target }} add column {{ name }} {{ type }};
{% endfor %}
