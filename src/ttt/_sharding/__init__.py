"""Splits the walk across workers and machines, and puts the parts together again."""
