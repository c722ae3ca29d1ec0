"""The host of a console game in Java, and what prepares a program for it."""
