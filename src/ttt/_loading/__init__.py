"""Runs somebody's engine in a child process and finds out how to call it. Judges nothing."""
