"""Runs an engine in a child process, and finds every move that it may make. Judges nothing."""
