"""The search proper: negamax, with each technique behind its option."""

from collections.abc import Iterable, Iterator
from itertools import islice
from math import inf

from ttt._players.search.candidates import candidates
from ttt._players.search.evaluation import WIN, Evaluation
from ttt._players.search.options import Options
from ttt._players.solver.bounds import cannot_win
from ttt._players.solver.budget import Budget
from ttt._players.solver.position import Position
from ttt._players.solver.tactics import urgent_moves


def best_few(moves: Iterator[int], options: Options) -> Iterator[int]:
    if options.best is None or options.best == inf:
        return moves
    return islice(moves, int(options.best))


class Negamax:
    """Scores are for the player to move. A depth of `inf` never estimates."""

    def __init__(self, options: Options, budget: Budget) -> None:
        self.options, self.budget = options, budget
        self._table: dict[tuple[int, float], tuple[int, int]] = {}  # least and most score

    def best_move(
        self, position: Position, evaluation: Evaluation, moves: Iterable[int], depth: float
    ) -> tuple[int, int]:
        """The score and the first of `moves` that reaches it."""
        self.budget.spend()
        most = 0 if self._cannot_win(position, position.mine, depth, to_move=True) else WIN
        return self._try(position, evaluation, moves, depth, -WIN, most)

    def _try(
        self,
        position: Position,
        evaluation: Evaluation,
        moves: Iterable[int],
        depth: float,
        alpha: int,
        beta: int,
    ) -> tuple[int, int]:
        best_score, best_cell = -WIN - 1, -1
        for cell in moves:
            following = evaluation.after(position, cell)
            score = -self.score(position.after(cell), following, depth - 1, -beta, -alpha)
            if score > best_score:
                best_score, best_cell = score, cell
            if self.options.alpha_beta and (alpha := max(alpha, score)) >= beta:
                break
        return best_score, best_cell

    def score(
        self, position: Position, evaluation: Evaluation, depth: float, alpha: int, beta: int
    ) -> int:
        """Exact between alpha and beta. Outside them, a bound on the side that it falls."""
        self.budget.spend()
        if position.is_over():
            return -WIN if position.is_lost() else 0
        if not self.options.table:
            return self._search(position, evaluation, depth, alpha, beta)
        board = min(position.images) if self.options.symmetry else position.images[0]
        key = board, depth
        least, most = self._table.get(key, (-WIN, WIN))
        if least >= beta or least == most:
            return least
        if most <= alpha:
            return most
        score = self._search(position, evaluation, depth, alpha, beta)
        if score > alpha:
            least = score
        if score < beta:
            most = score
        self._table[key] = least, most
        return score

    def _search(
        self, position: Position, evaluation: Evaluation, depth: float, alpha: int, beta: int
    ) -> int:
        options = self.options
        urgency, cells = urgent_moves(position) if options.forced else ("quiet", position.free)
        if urgency in ("won", "lost"):
            return WIN if urgency == "won" else -WIN
        if urgency == "forced" and cells.bit_count() == 1:
            depth += 1  # a move with no alternative is free, or the horizon would hide its result
        if depth <= 0:
            return evaluation.score
        if alpha < 0 and self._cannot_win(position, position.theirs, depth, to_move=False):
            if beta <= 0:
                return 0
            alpha = 0
        if beta > 0 and self._cannot_win(position, position.mine, depth, to_move=True):
            if alpha >= 0:
                return 0
            beta = 0
        moves = best_few(candidates(position, cells, evaluation.gains(), options), options)
        return self._try(position, evaluation, moves, depth, alpha, beta)[0]

    def _cannot_win(self, position: Position, streaks: int, depth: float, *, to_move: bool) -> bool:
        # Under a depth limit, a proved draw would be weighed against mere estimates.
        return (
            self.options.bounds
            and depth == inf
            and cannot_win(position.grid, streaks, position.free, to_move=to_move)
        )
