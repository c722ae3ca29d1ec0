"""The parts that shards hand in for a merge, which must all come from one run."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from ttt._formats import shard as shard_format
from ttt._formats.files import read_text
from ttt._formats.result.reading import parse_result, read_saved
from ttt._model.errors import BadInput
from ttt._model.results import Result, Shard


class Part(NamedTuple):
    name: str
    result: Result
    record: Callable[[str], str]  # a side's record as text, fetched only when it is needed

    @property
    def shard(self) -> Shard:
        if self.result.shard is None:
            raise BadInput(
                f"{self.name} is no shard. Merge folders from ttt verify --shard I/N --out DIR."
            )
        return self.result.shard


def read_part(folder: Path) -> Part:
    def record(side: str) -> str:
        return read_text(folder / f"shard-{side}.txt", shard_format.MAX_MB)

    return Part(str(folder), parse_result(read_saved(folder), str(folder / "result.json")), record)


def require_one_run(parts: Sequence[Part]) -> None:
    _require_equal("numbers of shards", {part.name: part.shard.of for part in parts})
    _require_equal("games", {part.name: part.result.game for part in parts})
    _require_equal("--from", {part.name: part.result.start for part in parts})
    _require_equal("claims", {part.name: set(part.result.named) for part in parts})
    engines = {part.name: part.result.label.fingerprint for part in parts if _was_loaded(part)}
    _require_equal("engines or options", engines)
    _require_each_once(parts)


def _was_loaded(part: Part) -> bool:
    """A shard whose engine never loaded cannot say which engine that was, and proves nothing."""
    return bool(part.result.label.fingerprint) or part.result.verdict != "inconclusive"


def _require_equal(what: str, values_by_part: Mapping[str, object]) -> None:
    names = list(values_by_part)
    for name in names:
        if values_by_part[name] != values_by_part[names[0]]:
            raise BadInput(
                f"{names[0]} and {name} are from different {what}. "
                "Run every shard with the same code and flags."
            )


def _require_each_once(parts: Sequence[Part]) -> None:
    given_by: dict[tuple[Shard, str], str] = {}
    for part in parts:
        for mark in part.result.sides:
            if earlier := given_by.get((part.shard, mark)):
                raise BadInput(
                    f"Shard {part.shard} is given twice: {earlier} and {part.name}. Give each once."
                )
            given_by[part.shard, mark] = part.name
