"""Boards with one obvious move. They are nearly full, so even a slow engine answers at once."""

import random
from collections.abc import Iterator
from functools import cache
from itertools import cycle, zip_longest
from typing import Literal, NamedTuple

from ttt import engine
from ttt._boards import other
from ttt._model.game import Game

_OF_EACH_KIND = 8
Kind = Literal["win", "block", "both"]  # both: it could block, but should win
_KINDS: tuple[Kind, ...] = ("win", "block", "both")


class Probe(NamedTuple):
    board: str
    side: str
    kind: Kind
    cell: int


def open_boards(game: Game, empties: int, tries: int) -> Iterator[str]:
    """Random unfinished boards, the same on every run."""
    chance = random.Random(empties)
    for _ in range(tries):
        cells = chance.sample(range(game.cells), game.cells)
        marks = dict(zip(cells[empties:], cycle("XO"), strict=False))
        board = "".join(marks.get(cell, ".") for cell in range(game.cells))
        if engine.winner(board, game) and game.cells > engine.CLASSIC.cells:
            board = _dealt_with_care(cells, empties, game)  # a blind deal nearly always wins here
        if board.count(".") == empties and not engine.winner(board, game):
            yield board


def _dealt_with_care(cells: list[int], empties: int, game: Game) -> str:
    board = "." * game.cells
    while board.count(".") > empties:
        after = (engine.play(board, cell) for cell in cells if board[cell] == ".")
        unwon = next((each for each in after if not engine.winner(each, game)), None)
        if unwon is None:
            break
        board = unwon
    return board


def _winning_cells(board: str, mark: str, game: Game) -> list[int]:
    free = engine.free_cells(board)
    return [cell for cell in free if engine.winner(board[:cell] + mark + board[cell + 1 :], game)]


def _as_probe(board: str, game: Game) -> Probe | None:
    side = engine.to_move(board)
    wins, blocks = _winning_cells(board, side, game), _winning_cells(board, other(side), game)
    if len(wins) > 1 or len(blocks) > 1 or wins == blocks:
        return None
    (cell,) = wins or blocks

    def outcome(move: int) -> int:
        """1 for a win however slow, 0 for a draw, -1 for a loss."""
        return max(-1, min(1, -engine.score(engine.play(board, move), game)))

    # Every other move must be worse, or an engine in no hurry to win could rightly play one.
    if any(outcome(move) >= outcome(cell) for move in engine.free_cells(board) if move != cell):
        return None
    if wins and blocks:
        return Probe(board, side, "both", cell)
    return Probe(board, side, "win" if wins else "block", cell)


@cache
def probes_for(game: Game) -> tuple[Probe, ...]:
    """Sides and kinds take turns, so that the first few are already a fair test."""
    found: dict[tuple[Kind, str], list[Probe]] = {(k, side): [] for k in _KINDS for side in "OX"}
    for empties in (3, 4, 5, 2):
        side = "XO"[(game.cells - empties) % 2]
        for board in open_boards(game, empties, tries=max(20, 60_000 // game.cells**2)):
            if all(len(found[kind, side]) >= _OF_EACH_KIND for kind in _KINDS):
                break
            probe = _as_probe(board, game)
            if probe and probe not in found[probe.kind, probe.side]:
                found[probe.kind, probe.side].append(probe)
    rounds = list(zip_longest(*found.values()))[:_OF_EACH_KIND]
    return tuple(probe for one_of_each in rounds for probe in one_of_each if probe)
