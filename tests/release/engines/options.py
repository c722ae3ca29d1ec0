"""Takes the first free cell if it is given the right options, and otherwise any."""


def move(board, player, number=None, text=None):
    free = [cell for cell, mark in enumerate(board) if mark == "."]
    return free[0] if (number, text) == (3, "three") else set(free)
