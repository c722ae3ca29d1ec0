"""Single games against the live engine. They can find a failure, but prove nothing."""

import random
from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ttt import engine
from ttt._checks.game_log import GameLog
from ttt._checks.opponent import Punisher
from ttt._model.choices import Path
from ttt._model.game import Game
from ttt._model.subject import LiveGame, Turn


class Sample(NamedTuple):
    path: Path
    turns: list[tuple[str, Turn]]  # each with the board that it answered


class Sampler:
    """Plays as a person who takes any forced win, and else prefers the moves least tried.

    Its seed is fixed, so that no verdict depends on --seed.
    """

    def __init__(
        self, game: Game, starts: Sequence[str], admits: Callable[[str, int], bool] | None = None
    ) -> None:
        self._starts = starts
        self._admits = admits
        self._punisher = Punisher(game)
        self._chance = random.Random(0)
        self._tried: Counter[tuple[str, int]] = Counter()

    def play(self, game: LiveGame, log: GameLog, first_rolls: bool = False) -> Sample:
        """One game to its end. With `first_rolls`, each roll takes its first branch."""
        start = self._chance.choice(self._starts)
        path = Path(start, start)
        turns: list[tuple[str, Turn]] = []
        while True:
            if engine.to_move(path.board) != game.side:
                cells = self._cells_for(path.board)
                if not cells:  # every line from here is another shard's
                    return Sample(path, turns)
                path = path.after(self._least_tried(path.board, cells))
            script = "e" if first_rolls else f"s{self._chance.getrandbits(20)}"
            turn = game.play(path.board, script)
            turns.append((path.board, turn))
            path = path.with_choice(script, turn.rolls, turn.answer.cells)
            onward = log.add(path, turn)
            if not onward:
                return Sample(path, turns)
            path = self._chance.choice(onward)

    def _cells_for(self, board: str) -> list[int]:
        free = engine.free_cells(board)
        admitted = [cell for cell in free if not self._admits or self._admits(board, cell)]
        return [cell for cell in self._punisher(board) if cell in admitted] or admitted

    def _least_tried(self, board: str, cells: list[int]) -> int:
        self._chance.shuffle(cells)
        cell = min(cells, key=lambda cell: self._tried[board, cell])
        self._tried[board, cell] += 1
        return cell
