"""The driver for programs that print a board and read typed moves."""
