"""Exact ways to measure an attack without fitting the model again."""
