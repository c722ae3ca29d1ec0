"""Searches small edits of an engine's source for one that makes it unbeatable."""
