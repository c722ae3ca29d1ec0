"""Finds the function that chooses a program's moves, by watching the program play."""
