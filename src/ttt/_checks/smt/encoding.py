"""The rules and a recorded strategy, ply by ply, as standard SMT-LIB text.

Only numbers and fixed words go into the text, never anything that an engine or a user wrote.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from ttt._model.game import Game
from ttt._model.strategy import Answer, Strategy

_LEGEND = """\
; xT_C, oT_C  cell C holds an X, an O, after T moves
; mT_C        move T (from 0) takes cell C
; onT         the game is still going after T moves
; atT_N       the game is going, on the record's Nth board for that ply
; stuckT      the engine is to make move T, and crashes, has no answer or takes a full cell"""


class Encoding(NamedTuple):
    rules: str
    plies: int

    def query(self, goal: str, expected: str | None = None) -> str:
        """A whole script. Only the last assertion differs between the two goals."""
        meaning = {
            "bad": "Is there a loss, an illegal move or a board with no answer? unsat: none.",
            "whole": "Do the same constraints allow a whole game? sat: so they are not vacuous.",
        }[goal]
        status = f"(set-info :status {expected})\n" if expected else ""
        return (
            f"; {meaning}\n{_LEGEND}\n(set-logic QF_UF)\n{status}{self.rules}\n"
            f"; The question\n(assert {goal})\n(check-sat)\n"
        )


def _joined(operator: str, terms: Iterable[str], empty: str) -> str:
    listed = list(terms)  # the standard wants two or more operands
    return f"({operator} {' '.join(listed)})" if listed[1:] else listed[0] if listed else empty


def _any(terms: Iterable[str]) -> str:
    return _joined("or", terms, "false")


def _all(terms: Iterable[str]) -> str:
    return _joined("and", terms, "true")


def _define(name: str, term: str) -> str:
    return f"(declare-const {name} Bool) (assert (= {name} {term}))"


def winning_lines(game: Game) -> list[tuple[int, ...]]:
    """Every window of k cells in a row, a column or a diagonal."""
    tracks: dict[tuple[str, int], list[int]] = {}
    for cell in range(game.cells):
        row, column = divmod(cell, game.width)
        for track in (("-", row), ("|", column), ("\\", row - column), ("/", row + column)):
            tracks.setdefault(track, []).append(cell)
    windows = {
        tuple(cells[first : first + game.k])
        for cells in tracks.values()
        for first in range(len(cells) - game.k + 1)
    }
    return sorted(windows)


def _is_board(ply: int, board: str) -> str:
    """No cell ever holds both marks, so naming the one that it holds is enough."""
    return _all(
        f"(not (or x{ply}_{cell} o{ply}_{cell}))" if mark == "." else f"{mark}{ply}_{cell}"
        for cell, mark in enumerate(board.lower())
    )


def _position(ply: int, game: Game) -> Iterator[str]:
    for mark in "xo":
        lines = (_all(f"{mark}{ply}_{cell}" for cell in line) for line in winning_lines(game))
        yield _define(f"{mark}wins{ply}", _any(lines))
    full = _all(f"(or x{ply}_{cell} o{ply}_{cell})" for cell in range(game.cells))
    yield _define(f"over{ply}", _any([f"xwins{ply}", f"owins{ply}", full]))
    was_going = [f"on{ply - 1}", f"(not stuck{ply - 1})"] if ply else []
    yield _define(f"on{ply}", _all([*was_going, f"(not over{ply})"]))


def _takes_full_cell(ply: int, cells: range) -> str:
    return _any(f"(and m{ply}_{cell} (or x{ply}_{cell} o{ply}_{cell}))" for cell in cells)


def _opponent(ply: int, cells: range) -> Iterator[str]:
    yield "; The opponent takes any free cell"
    yield f"(assert (= on{ply} {_any(f'm{ply}_{cell}' for cell in cells)}))"
    yield f"(assert (not {_takes_full_cell(ply, cells)}))"
    yield _define(f"stuck{ply}", "false")


def _engine(ply: int, cells: range, entries: Sequence[tuple[str, Answer]]) -> Iterator[str]:
    yield "; The engine takes a recorded cell. Nothing here assumes that it has one, or a free one"
    answered = []
    for number, (board, answer) in enumerate(entries):
        if answer.cells and not answer.fault:
            answered.append(f"at{ply}_{number}")
            yield _define(answered[-1], f"(and on{ply} {_is_board(ply, board)})")
            choices = _any(f"m{ply}_{cell}" for cell in answer.cells)
            yield f"(assert (=> {answered[-1]} {choices})) ; {board}"
    yield _define(f"answered{ply}", _any(answered))
    yield f"(assert (= answered{ply} {_any(f'm{ply}_{cell}' for cell in cells)}))"
    unanswered = f"(and on{ply} (not answered{ply}))"
    yield _define(f"stuck{ply}", _any([unanswered, _takes_full_cell(ply, cells)]))


def _effect(ply: int, mover: str, cells: range) -> Iterator[str]:
    yield "; One move at most, which adds the mover's mark"
    pairs = combinations(cells, 2)
    yield f"(assert (not {_any(f'(and m{ply}_{a} m{ply}_{b})' for a, b in pairs)}))"
    for mark in "xo":
        for cell in cells:
            before, added = f"{mark}{ply}_{cell}", f"(and m{ply}_{cell} (not stuck{ply}))"
            after = f"(or {before} {added})" if mark == mover else before
            yield _define(f"{mark}{ply + 1}_{cell}", after)


def encode(strategy: Strategy, starts: Sequence[str]) -> Encoding:
    """Every start must have the same player to move."""
    game, cells = strategy.game, range(strategy.game.cells)
    order = "xo" if starts[0].count("X") == starts[0].count("O") else "ox"
    empties = {board.count(".") for board in starts}
    plies, entries = max(empties), list(strategy.entries())
    text = [f"; {game}, with the engine as {strategy.side}", "; The start"]
    text += [f"(declare-const {mark}0_{cell} Bool)" for mark in "xo" for cell in cells]
    text.append(f"(assert (not {_any(f'(and x0_{cell} o0_{cell})' for cell in cells)}))")
    text.append(f"(assert {_any(_is_board(0, board) for board in starts)})")
    for ply in range(plies):
        text += [f"; ---- Move {ply}", *_position(ply, game)]
        text += [f"(declare-const m{ply}_{cell} Bool)" for cell in cells]
        if order[ply % 2] == strategy.side.lower():
            possible = [entry for entry in entries if entry[0].count(".") + ply in empties]
            text += _engine(ply, cells, possible)
        else:
            text += _opponent(ply, cells)
        text += _effect(ply, order[ply % 2], cells)
    text += ["; ---- The end. A finished game stands still, so a short loss is here too"]
    text += _position(plies, game)
    lost = f"{'o' if strategy.side == 'X' else 'x'}wins{plies}"
    text.append(_define("bad", _any([lost, *(f"stuck{ply}" for ply in range(plies))])))
    text.append(_define("whole", f"(and over{plies} (not bad))"))
    return Encoding("\n".join(text), plies)
