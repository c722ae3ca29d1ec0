"""Where nobody has asked for counts, a refuted program's run ends once no shorter loss can exist.

Its other settings still get a little time, since people want to know which of them hold.
"""

import math
import time

from ttt import engine
from ttt._model.choices import Path
from ttt._model.game import Game
from ttt._model.results import Counterexample

SECONDS_FOR_THE_REST = 30  # no verdict on the program depends on this: it is refuted already


def fewest_moves_to_lose(game: Game, side: str) -> int:
    return 2 * game.k - (1 if side == "O" else 0)


class Ending:
    """One for all the players of a subject."""

    def __init__(self, game: Game, may_be_early: bool) -> None:
        self.may_be_early = may_be_early
        self._game = game
        self._shortest: Counterexample | None = None
        self._deadline = math.inf

    def hear(self, failure: Counterexample) -> None:
        if self._shortest is None or len(failure.moves) < len(self._shortest.moves):
            self._shortest = failure
        if self.may_be_early:
            self._deadline = min(self._deadline, time.monotonic() + SECONDS_FOR_THE_REST)

    @property
    def is_due(self) -> bool:
        return time.monotonic() > self._deadline

    @property
    def has_come(self) -> bool:
        """Whether no other setting need even be looked for."""
        shortest = len(self._shortest.moves) if self._shortest else math.inf
        return self.is_due and shortest <= fewest_moves_to_lose(self._game, "O")

    def is_wanted(self, path: Path, side: str, own: Counterexample | None) -> bool:
        """Whether to play on from a move of the person's. `own` is this player's best failure.

        Among equals the lowest cells win, so that --jobs does not change the loss that is shown.
        """
        if self.may_be_early and own and not self.is_due:
            return (self._soonest(path, side, own), path.moves) < (len(own.moves), own.moves)
        if self._shortest and self.is_due:
            return self._soonest(path, side, self._shortest) < len(self._shortest.moves)
        return True

    def _soonest(self, path: Path, side: str, like: Counterexample) -> float:
        """The fewest moves in a failure of that kind which begins with this path."""
        if like.kind != "loss":
            return len(path.moves)
        streaks = [path.board[streak] for streak in engine.streaks(self._game)]
        missing = [marks.count(".") for marks in streaks if side not in marks]
        return len(path.moves) + 2 * min(missing, default=math.inf)
