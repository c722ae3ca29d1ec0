"""Answers that the xdist workers of one machine share, so that none repeats another's work."""

import sqlite3
import time
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path

from ttt._checks.exhaustive import Ask
from ttt._formats.shard import answer_text, parse_answer
from ttt._model.strategy import Answer

_BATCH_SECONDS = 0.03
_MAX_BATCH = 900  # an older SQLite takes no more than 999 values in a query


class SharedAnswers:
    """Nobody waits for anybody: at worst two workers ask about one board at the same moment."""

    def __init__(self, path: Path) -> None:
        self._database = sqlite3.connect(path, timeout=600)
        self._database.executescript(
            "PRAGMA synchronous = OFF; CREATE TABLE IF NOT EXISTS answers "
            "(board TEXT PRIMARY KEY, answer TEXT) WITHOUT ROWID"
        )

    def close(self) -> None:
        self._database.close()

    def around(self, ask: Ask) -> Ask:
        """Like `ask`, but it asks only what no worker has asked yet."""
        return partial(self._answers, ask)

    def _answers(self, ask: Ask, boards: Iterable[str]) -> Iterator[Answer]:
        remaining = iter(boards)
        size = 1
        while batch := list(islice(remaining, size)):
            answers = self._look_up(batch)
            if unknown := [board for board in batch if board not in answers]:
                began = time.perf_counter()
                fresh = dict(zip(unknown, ask(unknown), strict=True))
                # A short batch leaves the other workers little time to ask the same.
                seconds = max(time.perf_counter() - began, 1e-9)
                fitting = int(len(unknown) * _BATCH_SECONDS / seconds)
                size = max(1, min(fitting, 2 * size, _MAX_BATCH))
                self._store(fresh)
                answers |= fresh
            yield from (answers[board] for board in batch)

    def _look_up(self, boards: list[str]) -> dict[str, Answer]:
        places = ",".join("?" * len(boards))
        rows = self._database.execute(f"SELECT * FROM answers WHERE board IN ({places})", boards)
        return {board: parse_answer(text) for board, text in rows}

    def _store(self, answers: dict[str, Answer]) -> None:
        rows = ((board, answer_text(answer)) for board, answer in answers.items())
        with self._database:
            self._database.executemany("INSERT OR IGNORE INTO answers VALUES (?, ?)", rows)
