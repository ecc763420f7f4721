"""The user's own recommender: a SQL file or a Python function, in the user's own ids."""
