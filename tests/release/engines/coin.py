"""Takes any free cell, drawn at random."""

import random


def move(board, player):
    return random.choice([cell for cell, mark in enumerate(board) if mark == "."])
