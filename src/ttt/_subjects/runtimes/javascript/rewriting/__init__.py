"""Rewrites JavaScript, wherever it would use a value without telling it."""
