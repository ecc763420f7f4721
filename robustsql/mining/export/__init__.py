"""A run's results in the shapes that other tools read."""
