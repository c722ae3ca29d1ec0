"""Runs an engine through a reading."""

from collections.abc import Mapping, Sequence
from typing import Any

from ttt import engine
from ttt._guessing.answers import globals_read_by, read_answer, spoils_the_board
from ttt._guessing.reading import Reading
from ttt._model.game import Game
from ttt._model.obstacle_kinds import Interference
from ttt._model.obstacles.of_guessing import GuessedBoard, OtherSideOnly, SpoiledBoard
from ttt._model.strategy import Answer
from ttt._running.child import Child
from ttt._running.protocol import Calls, Outcome
from ttt._running.runners import HostedRunner, Run


class ReadingRunner(HostedRunner):
    def __init__(
        self,
        child: Child,
        game: Game,
        reading: Reading,
        options: Mapping[str, Any],
        lookalikes: Sequence[Reading] = (),
        shares_its_board: bool = False,
    ) -> None:
        super().__init__(child, game)
        self._reading, self._options, self._lookalikes = reading, dict(options), lookalikes
        self._shares_its_board = shares_its_board  # with its program
        self._last_side: str | None = None

    def run(
        self, side: str, boards: Sequence[str], scripts: Sequence[str], limit: float = 0
    ) -> list[Run]:
        # With one mark on both sides, a board has two meanings, which a cache would mix up.
        if self._reading.plays != "both" and self._last_side not in (None, side):
            self.child.wipe_memory()
        self._last_side = side
        runs = super().run(side, boards, scripts, limit)
        if limit:  # only a probe, which refutes nothing
            return runs
        return [
            self._with_doubt(run, side, board, script)
            for run, board, script in zip(runs, boards, scripts, strict=True)
        ]

    def _with_doubt(self, run: Run, side: str, board: str, script: str) -> Run:
        """A crash or an illegal move may come from the board, or the side, that ttt chose."""
        if _is_legal(run.answer, board) or run.answer.interference:
            return run
        for reading in self._lookalikes:
            runner = ReadingRunner(self.child, self.game, reading, self._options)
            (again,) = runner.run(side, [board], [script])
            if _is_legal(again.answer, board):
                return _in_doubt(run, GuessedBoard(str(reading)))
        usual_side = "X" if self._reading.plays.upper() == "X" else "O"
        is_swapped = self._reading.plays != "both" and side != usual_side
        if is_swapped and side not in board:
            return _in_doubt(run, OtherSideOnly(usual_side))
        return run

    def _request(
        self, side: str, boards: Sequence[str], scripts: Sequence[str], limit: float
    ) -> Calls:
        read = list(globals_read_by(self._reading.answer))
        calls = [
            self._reading.call(
                board, side, self.game, script, options=self._options, read=read, limit=limit
            )
            for board, script in zip(boards, scripts, strict=True)
        ]
        return Calls(calls)

    def _answer(self, outcome: Outcome, board: str, side: str) -> Answer:
        answer = read_answer(outcome, self._reading, board, side, self.game)
        if not self._shares_its_board or len(answer.cells) != 1 or not _is_legal(answer, board):
            return answer
        (cell,) = answer.cells
        is_spoiled = spoils_the_board(outcome, self._reading, board, side, cell, self.game)
        if is_spoiled and not engine.is_over(engine.play(board, cell), self.game):
            return answer._replace(unenumerated=SpoiledBoard(board))
        return answer


def _in_doubt(run: Run, why: Interference) -> Run:
    return run._replace(answer=run.answer._replace(interference=why))


def _is_legal(answer: Answer, board: str) -> bool:
    return not answer.fault and all(board[cell] == "." for cell in answer.cells)
