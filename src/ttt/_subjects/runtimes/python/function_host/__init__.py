"""The child process that loads and calls a Python engine. docs/protocol.md tells how it talks."""
