"""A console game around a native Python `move`, for one whose answers depend on earlier moves.

Its memory must be of this game only. So after each game a new one is begun, and that first call
must give the answer, and leave the state, that it did in a fresh process.
"""

import os
import random
from importlib import import_module
from typing import Any, NamedTuple

from ttt import engine
from ttt._running.watching.snapshot import Snapshot
from ttt._running.watching.watcher import Cause, watcher


class _Call(NamedTuple):
    board: str
    answer: object
    state_after: str


def play(path: str) -> None:
    name, _ = os.path.splitext(os.path.basename(path))
    module = import_module(name)
    side = input("Is the function X or O? ")
    as_loaded = Snapshot([module]).as_text()
    first_call: _Call | None = None
    board = "." * 9
    while not engine.is_over(board):
        if engine.to_move(board) != side:
            board = engine.play(board, _persons_cell(board))
            continue
        answer = module.move(board, side)
        first_call = first_call or _Call(board, answer, Snapshot([module]).as_text())
        board = engine.play(board, _cell_in(answer, board))
        if engine.is_over(board) or board.count(".") == 1:
            _begin_another_game(module, side, as_loaded, first_call)
    _show(board)


def _begin_another_game(module: Any, side: str, as_loaded: str, first: _Call) -> None:
    if Snapshot([module]).as_text() == as_loaded:  # so memory is not why its answers changed
        watcher.steered(Cause("something that ttt cannot see"))
    answer = module.move(first.board, side)
    again = Snapshot([module])
    if again.iterators or _Call(first.board, answer, again.as_text()) != first:
        watcher.steered(Cause("what it keeps from earlier games"))


def _cell_in(answer: Any, board: str) -> int:
    cells = list(answer) if isinstance(answer, set | frozenset) else [answer]
    if not all(type(cell) is int and cell in engine.free_cells(board) for cell in cells):
        raise ValueError(f"It answered {answer!r}.")
    return int(random.choice(sorted(cells)))


def _persons_cell(board: str) -> int:
    _show(board)
    while True:
        typed = input("Cell: ")
        if typed in [str(cell + 1) for cell in engine.free_cells(board)]:
            return int(typed) - 1


def _show(board: str) -> None:
    print(board[:3], board[3:6], board[6:], sep="\n")
