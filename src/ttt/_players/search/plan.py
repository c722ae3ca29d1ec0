"""Shares one move's nodes among the stages: threats, one full search, then ever deeper ones."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from math import inf

from ttt._model.errors import GaveUp
from ttt._players.search.candidates import candidates
from ttt._players.search.evaluation import WIN, evaluate
from ttt._players.search.negamax import Negamax, best_few
from ttt._players.search.options import LIMITS_WHEN_ON, Options
from ttt._players.solver.bounds import cannot_win
from ttt._players.solver.budget import Budget
from ttt._players.solver.grid import lowest
from ttt._players.solver.position import Position
from ttt._players.solver.tactics import urgent_moves
from ttt._players.solver.threats import ROOMY, ThreatSearch

_MOST_THREES = 4


class Plan:
    """The choice of one move. Nothing outlives it, so earlier calls cannot change an answer."""

    def __init__(self, position: Position, options: Options) -> None:
        self.position, self.options = position, options
        self.nodes = 0

    def choose(self) -> int:
        position, options = self.position, self.options
        urgency, cells = urgent_moves(position) if options.forced else ("quiet", position.free)
        if urgency == "won" or cells.bit_count() == 1:
            return lowest(cells)
        with self._share(1 / 3) as budget:
            if (cell := self._win_by_threats(position, ThreatSearch(budget))) is not None:
                return cell
        if position.free.bit_count() <= ROOMY or options.nodes == inf:
            with self._share(3 / 4) as budget:
                return self._search_once(cells, budget)
        return self._deepen(cells)

    @contextmanager
    def _share(self, part: float) -> Iterator[Budget]:
        """A budget of part of the nodes that are left. Running out just ends the block."""
        budget = Budget((self.options.nodes - self.nodes) * part)
        try:
            with suppress(GaveUp):
                yield budget
        finally:
            self.nodes += budget.spent

    def _win_by_threats(self, position: Position, threats: ThreatSearch) -> int | None:
        if not self.options.fours or (
            self.options.bounds
            and cannot_win(position.grid, position.mine, position.free, to_move=True)
        ):
            return None
        return threats.winning_move(position, _MOST_THREES if self.options.threes else 0)

    def _search_once(self, cells: int, budget: Budget) -> int:
        """Exact, unless the options themselves set `near`, `best` or `depth`."""
        position, options = self.position, self.options
        evaluation = evaluate(position)
        moves = best_few(candidates(position, cells, evaluation.gains(), options), options)
        search = Negamax(options, budget)
        return search.best_move(position, evaluation, moves, options.depth or inf)[1]

    def _deepen(self, cells: int) -> int:
        """The best move of the deepest search that the nodes allow."""
        position = self.position
        options = self.options._replace(
            near=self.options.near or LIMITS_WHEN_ON["near"],
            best=self.options.best or LIMITS_WHEN_ON["best"],
        )
        evaluation = evaluate(position)
        ranked = list(candidates(position, cells, evaluation.gains(), options))
        moves = list(best_few(self._not_refuted(ranked), options)) or ranked[:1]
        if len(moves) == 1:
            return moves[0]
        deepest = min(options.depth or inf, position.free.bit_count())
        with self._share(1 / 2) as budget:  # these nodes cost several times a threat's
            search = Negamax(options, budget)
            for depth in range(1, int(deepest) + 1):
                score, cell = search.best_move(position, evaluation, moves, depth)
                if score == -WIN:
                    break  # the last depth's move loses later than the others
                moves = list(dict.fromkeys([cell, *moves]))
                if score == WIN:
                    break
        return moves[0]

    def _not_refuted(self, moves: list[int]) -> Iterator[int]:
        """Leave out the moves after which the opponent is found to win by threats."""
        for cell in moves:
            following, reply = self.position.after(cell), None
            if not following.is_over():
                with self._share(1 / 12) as budget:
                    reply = self._win_by_threats(following, ThreatSearch(budget))
            if reply is None:
                yield cell
