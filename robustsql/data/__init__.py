"""The user's data: how it is read, written and generated, and the forms that the algorithms take."""
