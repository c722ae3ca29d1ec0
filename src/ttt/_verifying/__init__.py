"""Runs the checks on an engine, and combines what they find into a verdict."""
