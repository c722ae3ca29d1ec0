"""Engines for the game 3x1:2, where X wins from the middle. One rare draw makes each go wrong."""

import random

ILLEGAL = 99


def good_move(board):
    return 1 if board[1] == "." else board.index(".")


def by_integer(board, player):
    return ILLEGAL if random.randint(0, 19) == 13 else good_move(board)


def by_float(board, player):
    return ILLEGAL if random.random() > 0.999999 else good_move(board)


def by_tiny_float(board, player):
    return ILLEGAL if random.random() < 1e-9 else good_move(board)


def by_two_draws(board, player):
    draws = random.randrange(5), random.randrange(5)
    return ILLEGAL if draws == (3, 2) else good_move(board)


def on_second_turn(board, player):
    return ILLEGAL if "X" in board and random.randrange(20) == 7 else good_move(board)


def by_sampled_draws(board, player):
    total = random.random() + random.random()
    return ILLEGAL if total > 1.5 else good_move(board)


def by_shuffle(board, player):
    order = [0, 1, 2, 3]
    random.shuffle(order)
    return ILLEGAL if order == [2, 0, 3, 1] else good_move(board)


def move(board, player, way="on_second_turn"):
    """Plays as the function above that the option `way` names."""
    return globals()[way](board, player)
