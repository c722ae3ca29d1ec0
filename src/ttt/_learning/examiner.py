"""Runs the verifier's walk on a learner in this process, for its losing lines and exact odds."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import cache

from ttt._checks.exhaustive import Walk
from ttt._model.results import Odds
from ttt._model.strategy import Answer, Strategy, pack
from ttt._players.learner.player import Learner
from ttt._verifying.odds import odds_against_random


class _Lost(Exception):
    """Ends a walk early."""


@cache
def _even_answer(choice: frozenset[int]) -> Answer:
    return Answer(tuple(sorted(choice)), chances=(Fraction(1, len(choice)),) * len(choice))


class Examiner:
    """Keeps one side's answers between walks, since a lesson changes only one of them."""

    def __init__(self, learner: Learner, side: str) -> None:
        self._learner, self._side = learner, side
        self._record = Strategy(learner.game, side)

    def _ask(self, boards: Iterable[str]) -> Iterator[Answer]:
        return (_even_answer(self._learner.move(board, self._side)) for board in boards)

    def forget(self, board: str) -> None:
        del self._record.packed[pack(board)]

    def _new_walk(self) -> Walk:
        walk = Walk(self._learner.game, self._side)
        walk.strategy = self._record
        return walk

    def whole_walk(self) -> Walk:
        return self._new_walk().run(self._ask)

    def losing_line(self) -> tuple[int, ...] | None:
        """A shortest one. The walk stops there, which spares most of it on a larger board."""
        walk = self._new_walk()

        def ask_until_lost(boards: Iterable[str]) -> Iterator[Answer]:
            if walk.bad_line:
                raise _Lost
            return self._ask(boards)

        with suppress(_Lost):
            walk.run(ask_until_lost)
        return walk.bad_line.moves if walk.bad_line else None


def exact_odds(learner: Learner, side: str) -> Odds:
    odds = odds_against_random(Examiner(learner, side).whole_walk())
    assert odds, "every answer has its chances"
    return odds
