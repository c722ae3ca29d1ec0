"""Turns a proved value into strategies that `ttt.checker` can confirm without the solver.

A proof can stop at a bound, but a strategy must answer every reply to the end of the game.
It stays small by steering into positions that it already covers, and by making threats.
"""

from collections.abc import Iterator

from ttt._model.game import Game
from ttt._model.strategy import unpack
from ttt._players.solver.grid import lowest, members
from ttt._players.solver.position import Position
from ttt._players.solver.prover import Outcome, Prover
from ttt._players.solver.tactics import urgent_moves

# At 230 bytes a line on the largest board, this many still fit the checker's 256 MiB.
MAX_BOARDS = 1_000_000
Moves = dict[int, int]  # a board, as the first of a position's images, to the cell taken


class _TooLarge(Exception):
    """A strategy would list more boards than allowed."""


def strategies(
    start: Position, outcome: Outcome, prover: Prover, max_boards: int = MAX_BOARDS
) -> dict[str, Moves]:
    """Both sides' strategies for a draw, else the winner's. Empty if one would be too large."""
    turns = {"win": [start.turn], "draw": [0, 1], "loss": [1 - start.turn]}[outcome]
    try:
        return {
            "XO"[turn]: _Builder(prover, turn, outcome != "draw", max_boards).build(start)
            for turn in turns
        }
    except _TooLarge:
        return {}


def entries(moves: Moves, game: Game) -> Iterator[tuple[str, list[int]]]:
    for board, cell in moves.items():
        yield unpack(board, game.cells)[::-1], [cell]  # an image holds cell 0 lowest


class _Builder:
    """Works a move at a time. `waiting` holds the positions where the opponent moves next."""

    def __init__(self, prover: Prover, turn: int, must_win: bool, max_boards: int) -> None:
        self.prover, self.turn, self.must_win, self.max_boards = prover, turn, must_win, max_boards
        self.moves: Moves = {}
        self.waiting: dict[int, Position] = {}

    def build(self, start: Position) -> Moves:
        if start.is_over():
            return {}
        if start.turn == self.turn:
            self._choose(start)
        else:
            self.waiting[start.images[0]] = start
        stamps = [[images[0] for images in player] for player in start.grid.stamps]
        replies_made = 0
        while level := [p for p in self.waiting.values() if p.free.bit_count() > 1]:
            self.waiting, replies_made = {}, replies_made + 1
            # A board is reached at most once for each of the opponent's new marks on it.
            self._require_room(len(level) * level[0].free.bit_count() // replies_made)
            for position in level:
                self._answer_replies(position, stamps[self.turn], stamps[1 - self.turn])
                self._require_room(0)
        return self.moves

    def _answer_replies(self, position: Position, ours: list[int], theirs: list[int]) -> None:
        grid, moves, waiting = position.grid, self.moves, self.waiting
        free = list(members(position.free))
        winning = grid.cells_in(position.theirs & grid.needing[1]) & position.free
        for reply in free:
            board = position.images[0] + theirs[reply]
            if board in moves:
                continue
            self.prover.budget.spend()
            if still_winning := winning & ~(1 << reply):
                moves[board] = lowest(still_winning)
                continue
            for cell in free:
                if cell != reply and board + ours[cell] in waiting:
                    moves[board] = cell
                    break
            else:
                self._choose(position.after(reply))

    def _require_room(self, boards: int) -> None:
        if len(self.moves) + boards > self.max_boards:
            raise _TooLarge

    def _choose(self, position: Position) -> None:
        cell = self._new_move(position)
        self.moves[position.images[0]] = cell
        following = position.after(cell)
        if not following.is_lost():
            self.waiting[following.images[0]] = following

    def _new_move(self, position: Position) -> int:
        if self.must_win:
            return self.prover.best_move(position, "win")
        grid = position.grid
        urgency, cells = urgent_moves(position)
        if urgency == "won" or cells.bit_count() == 1:
            return lowest(cells)
        for threat in members(grid.cells_in(position.mine & grid.needing[2]) & cells):
            if not self.prover.achieves(position.after(threat), must_win=True):
                return threat
        return self.prover.best_move(position, "draw")
