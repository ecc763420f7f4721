{% for name, value in settings %}
set {{ name }} = {{ value }};
{% endfor %}
