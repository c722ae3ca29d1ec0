"""Python's runtime. Its three hosts share `chance/` and `line.py`."""
