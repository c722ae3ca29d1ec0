"""The rules and an engine's answers, ply by ply, as standard SMT-LIB text.

The rules let the engine do anything: take any cell, free or not, or fail. Each answer narrows
that on one board. So `bad` is unsatisfiable only if every board that play can reach has an answer,
and no answer is illegal or leads to a loss. For a claim about single moves, a move that breaks it
takes the place of a loss.

Only numbers and fixed words go into the text, never anything that an engine or a user wrote.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from ttt._model.claims import BEATABLE, NEVER_LOSES, Claim
from ttt._model.game import Game
from ttt._model.strategy import Answer

_LEGEND = """\
; xT_C, oT_C, eT_C  after T moves, cell C holds an X, holds an O, is empty
; mT_C              move T (from 0) takes cell C
; onT               the game is still going after T moves
; failsT            the engine is to make move T, and crashes or names no cell
; stuckT            it fails, or takes a cell that is not empty
; breaksT           move T breaks the claim, where that is about single moves"""
_STATED_HERE = ("takes-wins", "blocks")  # of any other claim, each move's answer is learned

_QUESTIONS = {
    "bad": "Does a line break the claim, or meet a board with no answer? unsat: none.",
    "whole": "Do the same constraints allow a whole game? sat: so they are not vacuous.",
}


class Encoding:
    def __init__(
        self, game: Game, side: str, starts: Sequence[str], claim: Claim = NEVER_LOSES
    ) -> None:
        """Every start must have the same player to move."""
        self.game, self.side, self._starts = game, side, starts
        self.claim = claim
        self.learns_the_claim = claim.judge is not None and claim.name not in _STATED_HERE
        self._cells = range(game.cells)
        self._empty_at_start = {board.count(".") for board in starts}
        self.plies = max(self._empty_at_start)
        self.rules = "\n".join(self._rules())

    def mover(self, ply: int) -> str:
        marks_made = self.game.cells - self.plies + ply
        return "O" if marks_made % 2 else "X"

    def constraints_of(self, board: str, answer: Answer) -> Iterator[str]:
        """What the engine does on this board, at each ply where some start could lead to it."""
        legal = [cell for cell in answer.cells if board[cell] == "."]
        breaking = []
        if self.learns_the_claim:
            breaking = self.claim.breaking_cells(board, legal, not answer.unenumerated)
        for ply in range(self.plies):
            is_reachable = board.count(".") + ply in self._empty_at_start
            if self.mover(ply) != self.side or not is_reachable:
                continue
            failing = [f"fails{ply}"] if answer.fault or not answer.cells else []
            does = _any([*failing, *(f"m{ply}_{cell}" for cell in answer.cells)])
            if self.learns_the_claim:
                does = f"(and {does} (= breaks{ply} {_any(f'm{ply}_{c}' for c in breaking)}))"
            yield f"(assert (=> (and on{ply} {_is_board(ply, board)}) {does})) ; {board}"

    def query(self, constraints: Iterable[str], goal: str, status: str) -> str:
        """A whole script, for any solver. `status` is what Z3 answered."""
        head = [f"; {_QUESTIONS[goal]}", _LEGEND, "(set-logic QF_UF)"]
        head.append(f"(set-info :status {status})")
        answers = ["; ---- The engine's answers", *constraints]
        question = ["; ---- The question", f"(assert {goal})", "(check-sat)"]
        return "\n".join([*head, self.rules, *answers, *question]) + "\n"

    def _rules(self) -> Iterator[str]:
        yield f"; {self.game}, with the engine as {self.side}"
        yield from self._start()
        for ply in range(self.plies):
            yield f"; ---- Move {ply}"
            yield from self._move(ply)
            yield from self._effect(ply)
            yield from self._position(ply + 1)
            yield from self._claim(ply)
            going_on = f"(and on{ply} (not stuck{ply}) (not over{ply + 1}))"
            yield _define(f"on{ply + 1}", going_on)
        yield "; ---- The end. A finished game stands still, so a short loss is here too"
        opponent = {"X": "o", "O": "x"}[self.side]
        yield _define("lost", f"{opponent}wins{self.plies}")
        plies = range(self.plies)
        flaws = [f"breaks{ply}" for ply in plies] if self.claim.judge else ["lost"]
        if self.claim == BEATABLE:  # its opposite: that no game is lost, whatever else happens
            yield _define("bad", "lost")
            yield _define("whole", "(not bad)")
        else:
            yield _define("bad", _any([*flaws, *(f"stuck{ply}" for ply in plies)]))
            yield _define("whole", f"(and over{self.plies} (not bad))")

    def _claim(self, ply: int) -> Iterator[str]:
        if self.claim.judge is None:
            return
        moves = f"(and on{ply} (not stuck{ply}))" if self.mover(ply) == self.side else "false"
        if self.learns_the_claim:
            yield f"(declare-const breaks{ply} Bool) (assert (=> breaks{ply} {moves}))"
            return
        mover, waiter = {"X": ("x", "o"), "O": ("o", "x")}[self.mover(ply)]
        can_win = _any(self._wins_at(ply, mover, cell) for cell in self._cells)
        if self.claim.name == "takes-wins":
            fails_to = f"(and {can_win} (not {mover}wins{ply + 1}))"
        else:
            threats = [self._wins_at(ply, waiter, cell) for cell in self._cells]
            blocks = _any(f"(and m{ply}_{cell} {threats[cell]})" for cell in self._cells)
            fails_to = f"(and (not {can_win}) {_any(threats)} (not {blocks}))"
        yield _define(f"breaks{ply}", f"(and {moves} {fails_to})")

    def _wins_at(self, ply: int, mark: str, cell: int) -> str:
        """The cell is empty, and the mark holds the rest of some streak through it."""
        through = [streak for streak in streaks(self.game) if cell in streak]
        rests = (_all(f"{mark}{ply}_{c}" for c in streak if c != cell) for streak in through)
        return f"(and e{ply}_{cell} {_any(rests)})"

    def _start(self) -> Iterator[str]:
        for cell in self._cells:
            yield f"(declare-const x0_{cell} Bool) (declare-const o0_{cell} Bool)"
            yield f"(assert (not (and x0_{cell} o0_{cell})))"
        yield from self._position(0)
        yield f"(assert {_any(_is_board(0, board) for board in self._starts)})"
        yield _define("on0", "(not over0)")

    def _position(self, ply: int) -> Iterator[str]:
        for cell in self._cells:
            yield _define(f"e{ply}_{cell}", f"(not (or x{ply}_{cell} o{ply}_{cell}))")
        for mark in "xo":
            held = (_all(f"{mark}{ply}_{cell}" for cell in each) for each in streaks(self.game))
            yield _define(f"{mark}wins{ply}", _any(held))
        has_room = _any(f"e{ply}_{cell}" for cell in self._cells)
        yield _define(f"over{ply}", f"(or xwins{ply} owins{ply} (not {has_room}))")

    def _move(self, ply: int) -> Iterator[str]:
        moves = [f"m{ply}_{cell}" for cell in self._cells]
        for move in moves:
            yield f"(declare-const {move} Bool)"
        takes_two = _any(f"(and {first} {second})" for first, second in combinations(moves, 2))
        yield f"(assert (not {takes_two}))"
        illegal = _any(f"(and m{ply}_{cell} (not e{ply}_{cell}))" for cell in self._cells)
        if self.mover(ply) == self.side:
            yield "; The engine takes any cell, or fails. Its answers narrow this below"
            yield f"(assert (=> {_any(moves)} on{ply}))"
            yield _define(f"fails{ply}", f"(and on{ply} (not {_any(moves)}))")
            yield _define(f"stuck{ply}", f"(or fails{ply} {illegal})")
        else:
            yield "; The opponent takes any empty cell"
            yield f"(assert (= {_any(moves)} on{ply}))"
            yield f"(assert (not {illegal}))"
            yield _define(f"stuck{ply}", "false")

    def _effect(self, ply: int) -> Iterator[str]:
        mover, waiter = {"X": ("x", "o"), "O": ("o", "x")}[self.mover(ply)]
        for cell in self._cells:
            is_taken = f"(and m{ply}_{cell} e{ply}_{cell})"
            yield _define(f"{mover}{ply + 1}_{cell}", f"(or {mover}{ply}_{cell} {is_taken})")
            yield _define(f"{waiter}{ply + 1}_{cell}", f"{waiter}{ply}_{cell}")


def streaks(game: Game) -> list[tuple[int, ...]]:
    """Every window of k cells in a row, a column or a diagonal."""
    tracks = defaultdict(list)
    for cell in range(game.cells):
        row, column = divmod(cell, game.width)
        tracks["row", row].append(cell)
        tracks["column", column].append(cell)
        tracks["falling diagonal", row - column].append(cell)
        tracks["rising diagonal", row + column].append(cell)
    windows = {
        tuple(cells[first : first + game.k])
        for cells in tracks.values()
        for first in range(len(cells) - game.k + 1)
    }
    return sorted(windows)


def _is_board(ply: int, board: str) -> str:
    letters = {"X": "x", "O": "o", ".": "e"}
    return _all(f"{letters[mark]}{ply}_{cell}" for cell, mark in enumerate(board))


def _define(name: str, term: str) -> str:
    return f"(declare-const {name} Bool) (assert (= {name} {term}))"


def _any(terms: Iterable[str]) -> str:
    return _joined("or", terms, if_none="false")


def _all(terms: Iterable[str]) -> str:
    return _joined("and", terms, if_none="true")


def _joined(operator: str, terms: Iterable[str], if_none: str) -> str:
    """The standard wants two operands or more."""
    match list(terms):
        case []:
            return if_none
        case [only]:
            return only
        case several:
            return f"({operator} {' '.join(several)})"
