"""The child process that loads and calls a Python engine. `protocol.py` tells how it talks."""
