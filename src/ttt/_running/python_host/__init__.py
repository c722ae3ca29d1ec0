"""The child process that loads and calls a Python engine. `runners.py` is its other end."""
