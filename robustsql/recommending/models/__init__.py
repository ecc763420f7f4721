"""The recommenders, one a file."""
