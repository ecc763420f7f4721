"""A run as one HTML page. `kinds` says what each command's page holds, and `html` writes it."""
