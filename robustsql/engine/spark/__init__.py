"""Runs the same templates on Spark. Only `--engine spark` imports this package."""
