# ttt-adapter 1 for first_free.py
# `engine` is that file. You may edit this one, and run: ttt verify adapter.py

NAMES = [('0', '0'), ('0', '1'), ('0', '2'), ('1', '0'), ('1', '1'), ('1', '2'), ('2', '0'), ('2', '1'), ('2', '2')]  # of the cells, in its answer


def move(board, player):
    me, other = (1, 2) if player == "X" else (2, 1)
    cells = [
        me if mark == player else other if mark != "." else 0
        for cell, mark in enumerate(board)
    ]
    rows = [cells[first : first + 3] for first in range(0, len(cells), 3)]
    state = rows
    state = assign(engine, 'grid', state)
    result = engine.pick()
    try:
        return cell_in(result)
    except (AttributeError, LookupError, TypeError, ValueError):
        pass
    return str(result) + " (as row-col)"  # no cell, so this move is illegal


def cell_in(answer):
    if isinstance(answer, set | frozenset):  # it may play any of these
        return set(map(cell_in, answer))
    return NAMES.index(tuple(map(str, answer)))
