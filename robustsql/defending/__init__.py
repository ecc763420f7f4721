"""Finds fake profiles, and keeps them out of a model."""
