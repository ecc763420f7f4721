"""The user's data: reading, writing and generating it, and the forms that algorithms take."""
