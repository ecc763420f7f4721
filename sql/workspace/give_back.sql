{% for name in names %}
detach {{ name }};  -- noqa: PRS
{% endfor %}
