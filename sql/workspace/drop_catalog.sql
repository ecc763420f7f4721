drop schema _robustsql cascade
