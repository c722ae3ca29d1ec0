"""Starts, limits and ends child processes."""
