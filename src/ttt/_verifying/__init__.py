"""Gathers evidence about an engine. `verdict.py` decides what it shows, and nothing else does."""
