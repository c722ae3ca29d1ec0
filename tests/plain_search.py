"""A slow, obvious solver that shares nothing with the real one, and positions to try both on."""

import random
from functools import cache

from ttt import engine

OUTCOMES = {1: "win", 0: "draw", -1: "loss"}


def minimax_value(board, game):
    """By the minimal engine."""
    return OUTCOMES[max(-1, min(1, engine.score(board, game)))]


def plain_value(board, game):
    """By a memoised search that knows only to take a win and to block one."""
    lines = [sum(1 << cell for cell in range(game.cells)[line]) for line in engine.streaks(game)]
    free_at_start = [1 << cell for cell in engine.free_cells(board)]
    lines_through = {bit: [line for line in lines if line & bit] for bit in free_at_start}

    def completing(marks, free):
        return [bit for bit in free if any(line & ~marks == bit for line in lines_through[bit])]

    @cache
    def score(mine, theirs):
        free = [bit for bit in free_at_start if not bit & (mine | theirs)]
        if completing(mine, free):
            return 1
        best = -1 if free else 0
        for bit in completing(theirs, free)[:1] or free:
            best = max(best, -score(theirs, mine | bit))
            if best == 1:
                break
        return best

    if engine.winner(board, game):
        return "loss"
    x, o = (sum(1 << cell for cell, mark in enumerate(board) if mark == side) for side in "XO")
    return OUTCOMES[score(x, o) if engine.to_move(board) == "X" else score(o, x)]


def quiet_boards(game, free, count, seed=0):
    """Random boards with no line one mark short. Most random boards are won at once."""
    chance = random.Random(f"{game} {free} {seed}")
    lines = [range(game.cells)[line] for line in engine.streaks(game)]

    def is_quiet(board, cell):
        runs = ("".join(board[c] for c in line) for line in lines if cell in line)
        return not any(run.count(".") == 1 and len(set(run)) == 2 for run in runs)

    while count:
        board = "." * game.cells
        # Leaving one region free keeps several lines alive, even on a large board.
        row, column = chance.randrange(game.height), chance.randrange(game.width)
        cells = sorted(
            range(game.cells),
            key=lambda c: chance.gauss(-abs(c // game.width - row) - abs(c % game.width - column)),
        )
        while board.count(".") > free:
            quiet = (cell for cell in cells if is_quiet(engine.play(board, cell), cell))
            if (cell := next(quiet, None)) is None:
                break
            cells.remove(cell)
            board = engine.play(board, cell)
        else:
            count -= 1
            yield board
