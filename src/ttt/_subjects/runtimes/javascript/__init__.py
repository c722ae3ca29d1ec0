"""Prepares JavaScript to be run, under node or in a page."""
