"""A rubric: TOML with a table `points`, from a claim's name to its points."""

import math
import os
import re
import tomllib
from pathlib import Path
from typing import NamedTuple

from ttt._formats.files import read_text
from ttt._model.claims import SAME_AS, clean
from ttt._model.errors import BadInput

_NAMES_A_FILE = re.compile(r"(?i).+\.(pyw?|[cm]?js|ipynb|txt|json)(:[\w$.]+)?")
_EXAMPLE = 'Under the line [points], write one such as never-loses = 5 or "my.py:centre" = 1.'


class Criterion(NamedTuple):
    name: str  # as the rubric has it
    claim: str  # as --claim would take it, from the current folder
    points: float


Rubric = tuple[Criterion, ...]


def read_rubric(path: Path) -> Rubric:
    try:
        table = tomllib.loads(read_text(path, 1)).get("points")
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise BadInput(f"{path} is not TOML: {error}. {_EXAMPLE}") from None
    if not table or not isinstance(table, dict):
        raise BadInput(f"{path} gives no points. {_EXAMPLE}")
    if len(names := clean(table)) < len(table):
        raise BadInput(f"{path} names a claim twice. Keep one.")
    rubric = []
    for name, points in zip(map(str, names), table.values(), strict=True):
        if type(points) not in (int, float) or not 0 <= points < math.inf:
            raise BadInput(f"In {path}, the points of {name} are no number from 0 up. {_EXAMPLE}")
        rubric.append(Criterion(name, _seen_from(path.parent, name), points))
    return tuple(rubric)


def _seen_from(folder: Path, name: str) -> str:
    target = name.removeprefix(SAME_AS)
    if folder == Path() or not _NAMES_A_FILE.fullmatch(target):
        return name
    return name.removesuffix(target) + os.path.join(folder, os.path.expanduser(target))
