"""Turns what the user named into an engine that can be run."""
