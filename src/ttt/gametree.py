"""Minimax and alpha-beta for any two-player zero-sum game, given as three plain functions."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from math import inf
from typing import Generic, Literal, NamedTuple, TypeVar

from ttt._model.errors import BadInput

__all__ = ["Bound", "Result", "alpha_beta", "minimax"]

State = TypeVar("State")
Move = TypeVar("Move")
Bound = Literal["exact", "at least", "at most"]
_Found = tuple[float, tuple[Move, ...], Bound]  # a value, the path to it, and how exact it is


class Result(NamedTuple, Generic[Move]):
    """What a search found."""

    value: float  # for the maximising player
    path: tuple[Move, ...]  # best play by both; the first move among equals
    evaluated: int  # how many states were scored


def minimax(
    state: State,
    moves: Callable[[State], Iterable[Move]],
    play: Callable[[State, Move], State],
    evaluate: Callable[[State], float],
    *,
    depth: int | None = None,
    maximizing: bool | Callable[[State], bool] = True,
    observe: Callable[[State, float, Bound], object] | None = None,
) -> Result[Move]:
    """Search every line from `state`.

    `moves(state)` lists the legal moves, and none once the game is over. `play(state, move)`
    returns the next state and leaves the old one alone. `evaluate(state)` scores a finished state,
    or one `depth` moves ahead, for the maximising player.

    `maximizing` says who moves first; where turns do not alternate, make it a function of the
    state. `observe(state, value, bound)` is called as the search of each state ends.
    """
    return _Search(moves, play, evaluate, depth, maximizing, observe, prune=False).run(state)


def alpha_beta(
    state: State,
    moves: Callable[[State], Iterable[Move]],
    play: Callable[[State, Move], State],
    evaluate: Callable[[State], float],
    *,
    depth: int | None = None,
    maximizing: bool | Callable[[State], bool] = True,
    observe: Callable[[State, float, Bound], object] | None = None,
) -> Result[Move]:
    """The same value and path as `minimax`, skipping the branches that cannot change them."""
    return _Search(moves, play, evaluate, depth, maximizing, observe, prune=True).run(state)


@dataclass
class _Search(Generic[State, Move]):
    moves: Callable[[State], Iterable[Move]]
    play: Callable[[State, Move], State]
    evaluate: Callable[[State], float]
    depth: int | None
    maximizing: bool | Callable[[State], bool]
    observe: Callable[[State, float, Bound], object] | None
    prune: bool
    evaluated: int = 0

    def run(self, state: State) -> Result[Move]:
        if self.depth is not None and (not isinstance(self.depth, int) or self.depth < 0):
            raise BadInput(f"depth cannot be {self.depth!r}. Use a whole number from 0, or None.")
        value, path, _ = self._visit(state, 0, -inf, inf)
        return Result(value, path, self.evaluated)

    def _visit(self, state: State, ply: int, alpha: float, beta: float) -> _Found[Move]:
        value, path, bound = self._choose(state, ply, alpha, beta)
        if self.observe:
            self.observe(state, value, bound)
        return value, path, bound

    def _choose(self, state: State, ply: int, alpha: float, beta: float) -> _Found[Move]:
        moves = [] if ply == self.depth else list(self.moves(state))
        if not moves:
            return self._score(state), (), "exact"
        maximizing = self._is_maximizing(state, ply)
        could_improve: Bound = "at least" if maximizing else "at most"
        best: _Found[Move] | None = None
        for tried, move in enumerate(moves, 1):
            value, path, bound = self._visit(self.play(state, move), ply + 1, alpha, beta)
            if best is None or (value > best[0] if maximizing else value < best[0]):
                best = value, (move, *path), bound
            alpha, beta = (max(alpha, value), beta) if maximizing else (alpha, min(beta, value))
            if self.prune and alpha >= beta and tried < len(moves):
                return best[0], best[1], could_improve
        assert best is not None
        return best

    def _is_maximizing(self, state: State, ply: int) -> bool:
        if callable(self.maximizing):
            return self.maximizing(state)
        return bool(self.maximizing) == (ply % 2 == 0)

    def _score(self, state: State) -> float:
        self.evaluated += 1
        value = self.evaluate(state)
        try:
            if value >= -inf:  # false for NaN, with which pruning would change the answer
                return value
        except TypeError:
            pass
        raise BadInput(f"evaluate returned {value!r:.40} for {state!r:.80}. Return a number.")
