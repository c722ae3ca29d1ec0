"""The learner as an engine."""

from collections.abc import Iterable, Mapping

from ttt._formats.learned import Learned, PatternCounts
from ttt._model.game import Game, parse_game
from ttt._players.learner.patterns import Patterns
from ttt._players.simple import EvenChoice
from ttt.engine import free_cells


class Learner:
    def __init__(
        self,
        game: Game,
        patterns: Mapping[str, Mapping[str, int]],
        struck: Mapping[str, Iterable[int]] | None = None,
    ) -> None:
        """`patterns` has each side's counts. `struck` has the cells to avoid on each board."""
        self.game = game
        self.patterns = {side: Patterns(side, patterns[side]) for side in "XO"}
        self.struck = {board: set(cells) for board, cells in (struck or {}).items()}

    @classmethod
    def from_learned(cls, learned: Learned) -> "Learner":
        patterns = {"X": learned.patterns.x, "O": learned.patterns.o}
        return cls(parse_game(learned.game), patterns, learned.struck)

    def as_learned(self, games: int, seed: int) -> Learned:
        """Sorted, so that the same learner always gives the same file."""
        as_x, as_o = (dict(sorted(self.patterns[side].counts.items())) for side in "XO")
        struck = {board: sorted(cells) for board, cells in sorted(self.struck.items())}
        return Learned(str(self.game), games, seed, PatternCounts(as_x, as_o), struck)

    def moves_left(self, board: str) -> list[int]:
        struck = self.struck.get(board, ())
        return [cell for cell in free_cells(board) if cell not in struck]

    def strike_out(self, board: str, cell: int) -> None:
        self.struck.setdefault(board, set()).add(cell)

    def move(self, board: str, player: str) -> EvenChoice:
        """The moves left that have most votes: all of them, if none has a vote."""
        votes, left = self.patterns[player].votes(board), self.moves_left(board)
        most = max(votes.get(cell, 0) for cell in left)
        return EvenChoice(cell for cell in left if votes.get(cell, 0) == most)
