"""Measures of what recommenders do."""
