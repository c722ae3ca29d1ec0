"""The host of a console game in Python."""
