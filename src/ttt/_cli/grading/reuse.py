"""Finds what an earlier run into the same folder has settled, if nothing has changed since."""

import hashlib
import json
import shutil
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Literal

import msgspec

from ttt._cli.grading.messages import Task
from ttt._formats.files import digest, read_json
from ttt._formats.folder import whole_subfolders
from ttt._formats.result.reading import parse_result, read_saved
from ttt._model.claims import ABOUT_MOVES, RULES, SAME_AS
from ttt._model.obstacle_kinds import CutShort
from ttt._model.results import Result, Unjudged
from ttt._report.scores import Graded, Mark
from ttt._subjects.functions.loading.built_in import BUILT_IN
from ttt._subjects.submission import digests_of

RECORD = "graded.json"
_MAY_COME_OF_A_LIMIT = ("program-not-played", "later-games-cut-short")  # kinds of note


class Record(msgspec.Struct):
    format: Literal[1]
    inputs: str
    marks: tuple[Mark, ...]
    error: tuple[str, str] | None  # and the digest, where the folder has no result.json


def with_inputs(tasks: Sequence[Task]) -> list[Task]:
    """Gives each a digest of all that its result depends on, where ttt can tell what that is."""
    code = sorted(Path(__file__).parents[2].rglob("*.*"))
    itself = [sys.version, *(digest(file) for file in code if ".pyc" not in file.suffixes)]
    named = [str(claim).removeprefix(SAME_AS) for claim in tasks[0].settings.claims]
    claims = [digests_of(name) for name in named if name not in (*ABOUT_MOVES, *RULES, *BUILT_IN)]

    def inputs_of(task: Task) -> str:
        files = digests_of(str(task.arguments.engine))
        flags = task._replace(number=0, put_aside_in=None, settings=task.settings._replace(jobs=1))
        text = ascii([itself, Path.cwd(), claims, files, flags])
        return hashlib.sha256(text.encode()).hexdigest() if files and all(claims) else ""

    return [task._replace(inputs=inputs_of(task)) for task in tasks]


def record_of(task: Task, graded: Graded) -> dict[str, str]:
    """The file to save beside a result. There is none if another run might find more."""
    result = graded.result
    if not task.inputs or not _is_final(result):
        return {}
    error = (result.error, result.source_digest) if isinstance(result, Unjudged) else None
    return {RECORD: json.dumps(msgspec.to_builtins(Record(1, task.inputs, graded.marks, error)))}


def _is_final(result: Result | Unjudged) -> bool:
    claims = list(result.claims.values())
    if isinstance(result, Unjudged):
        is_open = not result.is_at_fault
    else:
        sides = [side for each in result.settings for side in each.sides.values()]
        sides += result.sides.values()
        notes = [*result.notes, *(note for side in sides for note in side.notes)]
        on_moves = [claim for side in sides for claim in side.claims.values()]
        is_open = any(claim.verdict == "inconclusive" for claim in on_moves)
        is_open |= any(note.kind in _MAY_COME_OF_A_LIMIT for note in notes)
        claims += on_moves
    return not is_open and not any(isinstance(o, CutShort) for c in claims for o in c.obstacles)


def reuse(tasks: Sequence[Task], out: Path) -> dict[int, Graded]:
    """Puts their files aside, as a worker would. Returns the results, by the task's number."""
    by_inputs = {task.inputs: task for task in tasks if task.inputs}
    reused = {}
    for home, files in whole_subfolders(out, RECORD).items():
        with suppress(ValueError, msgspec.ValidationError):  # another ttt wrote it
            record = msgspec.convert(read_json(home / RECORD, 16), Record)
            if (task := by_inputs.get(record.inputs)) and task.put_aside_in:
                reused[task.number] = Graded(_result_in(home, record, task), record.marks)
                for file in files:
                    (task.put_aside_in / file).parent.mkdir(parents=True, exist_ok=True)
                    shutil.copyfile(home / file, task.put_aside_in / file)
    return reused


def _result_in(home: Path, record: Record, task: Task) -> Result | Unjudged:
    if record.error:
        return Unjudged(task.name, record.error[0], 2, source_digest=record.error[1])
    result = parse_result(read_saved(home), str(home))
    heading = task.name if task.is_folder else ""
    return result._replace(label=result.label._replace(fingerprint=task.inputs, heading=heading))
