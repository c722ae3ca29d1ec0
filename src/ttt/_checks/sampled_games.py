"""Single games against the live engine. They can find a failure, but prove nothing."""

import random
import zlib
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
    """Plays as a person who takes any forced win. Else the game's number chooses the moves.

    Its digits pick them in turn, so the first 9 games have each first move, the first 63 each pair
    of moves, and so on. No game depends on another, or on --seed.
    """

    def __init__(
        self, game: Game, starts: Sequence[str], admits: Callable[[str, int], bool] | None = None
    ) -> None:
        self._starts = starts
        self._admits = admits
        self._punisher = Punisher(game)

    def play(self, number: int, game: LiveGame, log: GameLog, first_rolls: bool = False) -> Sample:
        """One game to its end. With `first_rolls`, each roll takes its first branch."""
        chance = random.Random(number)
        start = chance.choice(self._starts)
        path = Path(start, start)
        turns: list[tuple[str, Turn]] = []
        while True:
            if engine.to_move(path.board) != game.side:
                cells = self._cells_for(path.board)
                if not cells:  # every line from here is another shard's
                    return Sample(path, turns)
                number, digit = divmod(number, len(cells))
                offset = zlib.crc32(path.board.encode())
                path = path.after(cells[(digit + offset) % len(cells)])
            script = "e" if first_rolls else f"s{chance.getrandbits(20)}"
            turn = game.play(path.board, script)
            turns.append((path.board, turn))
            path = path.with_choice(script, turn.rolls, turn.answer.cells)
            onward = log.add(path, turn)
            if not onward:
                return Sample(path, turns)
            path = chance.choice(onward)

    def _cells_for(self, board: str) -> list[int]:
        free = engine.free_cells(board)
        admitted = [cell for cell in free if not self._admits or self._admits(board, cell)]
        return [cell for cell in self._punisher(board) if cell in admitted] or admitted
