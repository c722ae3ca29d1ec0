"""Answers that the xdist workers of one machine share, so that none repeats another's work."""

import os
import shutil
import sqlite3
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from itertools import islice
from pathlib import Path

from ttt._checks.exhaustive import Ask
from ttt._formats.shard import answer_text, parse_answer
from ttt._model.errors import GaveUp
from ttt._model.strategy import Answer

_BATCH_SECONDS = 0.03
_MAX_BATCH = 900  # an older SQLite takes no more than 999 values in a query
_SET_UP = (
    "PRAGMA synchronous = OFF; CREATE TABLE IF NOT EXISTS answers "
    "(board TEXT PRIMARY KEY, answer TEXT) WITHOUT ROWID"
)


def scratch_folder(run_id: str) -> Path:
    return Path(tempfile.gettempdir()) / f"ttt-shards-{run_id}"


@contextmanager
def sharing_answers(run_id: str) -> Iterator[Callable[[Ask], Ask]]:
    """Yields what makes an `ask` skip the boards that some worker has asked about.

    Workers on one machine meet in one folder. The last to leave removes it.
    """
    folder = scratch_folder(run_id)
    folder.mkdir(mode=0o700, exist_ok=True)
    # On Windows each user has a temporary folder of their own.
    if sys.platform != "win32" and folder.stat().st_uid != os.getuid():
        raise GaveUp(f"{folder} belongs to another user. Run the shards again.")
    presence = Path(tempfile.mkdtemp(prefix="worker-", dir=folder))
    try:
        with closing(sqlite3.connect(folder / "answers.sqlite", timeout=600)) as database:
            database.executescript(_SET_UP)
            yield lambda ask: partial(_answers, database, ask)
    finally:
        shutil.rmtree(presence, ignore_errors=True)
        if not any(folder.glob("worker-*")):
            shutil.rmtree(folder, ignore_errors=True)


def _answers(database: sqlite3.Connection, ask: Ask, boards: Iterable[str]) -> Iterator[Answer]:
    """Nobody waits for anybody: at worst two workers ask about one board at the same moment."""
    remaining = iter(boards)
    size = 1
    while batch := list(islice(remaining, size)):
        places = ",".join("?" * len(batch))
        stored = database.execute(f"SELECT * FROM answers WHERE board IN ({places})", batch)
        answers = {board: parse_answer(text) for board, text in stored}
        if unknown := [board for board in batch if board not in answers]:
            began = time.perf_counter()
            fresh = dict(zip(unknown, ask(unknown), strict=True))
            # A short batch leaves the other workers little time to ask the same.
            seconds = max(time.perf_counter() - began, 1e-9)
            fitting = int(len(unknown) * _BATCH_SECONDS / seconds)
            size = max(1, min(fitting, 2 * size, _MAX_BATCH))
            rows = ((board, answer_text(answer)) for board, answer in fresh.items())
            with database:
                database.executemany("INSERT OR IGNORE INTO answers VALUES (?, ?)", rows)
            answers |= fresh
        yield from (answers[board] for board in batch)
