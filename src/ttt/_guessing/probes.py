"""Boards with one obvious move. They are nearly full, so even a slow engine answers at once."""

import random
from collections.abc import Iterator
from functools import cache
from itertools import cycle
from typing import Literal, NamedTuple

from ttt import engine
from ttt._boards import other
from ttt._model.game import Game

PER_KIND, _SMALL = 8, 9
ProbeKind = Literal["win", "block", "both"]  # both: it could block, but should win
KINDS: tuple[ProbeKind, ...] = ("win", "block", "both")


class Probe(NamedTuple):
    board: str
    side: str
    kind: ProbeKind
    cell: int


def _with(board: str, cell: int, mark: str) -> str:
    return board[:cell] + mark + board[cell + 1 :]


def open_boards(game: Game, empties: int, tries: int) -> Iterator[str]:
    """Random unfinished boards, the same on every run."""
    chance = random.Random(empties)
    for _ in range(tries):
        board, cells = "." * game.cells, chance.sample(range(game.cells), game.cells)
        marks = dict(zip(cells[empties:], cycle("XO"), strict=False))
        if not engine.winner(dealt := "".join(marks.get(c, ".") for c in range(game.cells)), game):
            yield dealt
            continue
        # On a large board a blind deal nearly always holds a line, so each mark must avoid one.
        while board.count(".") > empties and game.cells > _SMALL:
            unwon = (c for c in cells if not engine.winner(engine.play(board, c), game))
            if (cell := next(unwon, None)) is None:
                break
            cells.remove(cell)
            board = engine.play(board, cell)
        if board.count(".") == empties:
            yield board


def _as_probe(board: str, game: Game) -> Probe | None:
    side, free = engine.to_move(board), engine.free_cells(board)
    wins, blocks = (
        [cell for cell in free if engine.winner(_with(board, cell, mark), game)]
        for mark in (side, other(side))
    )
    if not (wins or blocks) or wins[1:] or blocks[1:] or wins == blocks:
        return None
    # Every other move must be worse, or an engine in no hurry to win could rightly play one.
    worth = {cell: max(-1, min(1, -engine.score(engine.play(board, cell), game))) for cell in free}
    cell = (wins or blocks)[0]
    if any(worth[each] >= worth[cell] for each in free if each != cell):
        return None
    return Probe(board, side, "both" if wins and blocks else "win" if wins else "block", cell)


@cache
def probes_for(game: Game) -> tuple[Probe, ...]:
    """Sides and kinds take turns, so that the first few are already a fair test."""
    found: dict[tuple[str, str], list[Probe]] = {(k, s): [] for k in KINDS for s in "OX"}
    for empties in (3, 4, 5, 2):
        side = "XO"[(game.cells - empties) % 2]
        for board in open_boards(game, empties, max(20, 60_000 // game.cells**2)):
            if all(len(found[kind, side]) >= PER_KIND for kind in KINDS):
                break
            if (probe := _as_probe(board, game)) and probe not in found[probe.kind, probe.side]:
                found[probe.kind, probe.side].append(probe)
    return tuple(each[n] for n in range(PER_KIND) for each in found.values() if n < len(each))
