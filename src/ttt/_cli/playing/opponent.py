"""The engine as the opponent in `ttt play`."""

import random

from ttt._model.errors import GaveUp
from ttt._model.strategy import Answer
from ttt._model.subject import RECORD_SEED, LiveGame, Player


class Opponent:
    """Keeps one live game. After an undo, it starts afresh and plays again up to there."""

    def __init__(self, player: Player, real: bool) -> None:
        self._player, self._real = player, real
        self._turns: list[tuple[str, str]] = []  # each board, with the script that it came with
        self._game: LiveGame | None = None

    def answer(self, board: str) -> Answer:
        earlier = [turn for turn in self._turns if turn[0].count(".") > board.count(".")]
        if self._game is None or earlier != self._turns:
            self.close()
            self._game = self._player.start(RECORD_SEED, self._real)
            for turn in earlier:
                self._play(self._game, *turn)
        self._turns = [*earlier, (board, f"s{random.getrandbits(20)}")]
        return self._play(self._game, *self._turns[-1])

    def _play(self, game: LiveGame, board: str, script: str) -> Answer:
        turn = game.play(board, script)
        if turn.obstacle:
            raise GaveUp(str(turn.obstacle))
        return turn.answer

    def close(self) -> None:
        if self._game:
            self._game.close()
