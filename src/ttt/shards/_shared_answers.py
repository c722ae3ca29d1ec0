"""Answers that the xdist workers of one machine share, so that none repeats another's work."""

import sqlite3
import time
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from ttt._checks.exhaustive import Ask
from ttt._formats.shard import answer_text, parse_answer
from ttt._model.strategy import Answer

_BATCH_SECONDS, _MAX_BATCH = 0.03, 900


class SharedAnswers:
    """Nobody waits for anybody: at worst two workers ask about one board at the same moment."""

    def __init__(self, path: Path) -> None:
        self._db = sqlite3.connect(path, timeout=600)
        self._db.executescript(
            "PRAGMA synchronous = OFF; CREATE TABLE IF NOT EXISTS answers "
            "(board TEXT PRIMARY KEY, answer TEXT) WITHOUT ROWID"
        )

    def close(self) -> None:
        self._db.close()

    def around(self, ask: Ask) -> Ask:
        def shared(boards: Iterable[str]) -> Iterator[Answer]:
            remaining, size = iter(boards), 1
            while batch := list(islice(remaining, size)):
                query = f"SELECT * FROM answers WHERE board IN ({','.join('?' * len(batch))})"
                known = {
                    board: parse_answer(text) for board, text in self._db.execute(query, batch)
                }
                if unknown := [board for board in batch if board not in known]:
                    began = time.monotonic()
                    known.update(zip(unknown, ask(unknown), strict=True))
                    fitting = int(len(unknown) * _BATCH_SECONDS / (time.monotonic() - began + 1e-9))
                    size = max(1, min(fitting, 2 * size, _MAX_BATCH))
                    with self._db:
                        rows = ((board, answer_text(known[board])) for board in unknown)
                        self._db.executemany("INSERT OR IGNORE INTO answers VALUES (?, ?)", rows)
                yield from (known[board] for board in batch)

        return shared
