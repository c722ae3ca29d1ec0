"""Runs an engine through a reading."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from ttt._guessing.answers import form_and_path, read_answer
from ttt._guessing.reading import Reading
from ttt._model.game import Game
from ttt._running.child import Child
from ttt._running.runners import HostedRunner, Run, read_run


class ReadingRunner(HostedRunner):
    def __init__(self, child: Child, game: Game, reading: Reading, options: Mapping[str, Any]):
        super().__init__(child, game)
        root = form_and_path(reading.answer)[1][0]
        self._reading = reading
        self._fixed = {"options": dict(options), "read": list({root} - {"return", "board"})}

    def _request(self, side: str, boards: Sequence[str], scripts: Sequence[str]) -> Any:
        calls = [
            self._reading.call(board, side, self.game) | self._fixed | {"script": script}
            for board, script in zip(boards, scripts, strict=True)
        ]
        return {"do": "call", "calls": calls}

    def _read(self, line: bytes, board: str, side: str) -> Run:
        reply = json.loads(line)
        return read_run(reply, lambda: read_answer(reply, self._reading, board, side, self.game))
