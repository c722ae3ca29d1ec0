"""The driver for a function: it is loaded in a child process, and asked about boards."""
