"""Reads `result.json` back into records, trusting nothing about its shape."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar, get_args

from ttt._errors import BadInput
from ttt._files import read_json
from ttt._game import Game, parse_game
from ttt._report.as_json import FORMAT
from ttt._results import (
    Blunder,
    Check,
    Counterexample,
    Kind,
    Lines,
    Note,
    Result,
    Shard,
    Side,
    Status,
    Subject,
    Verdict,
)
from ttt._verifying.scope import parse_shard

MAX_MB = 16
T = TypeVar("T")


def typed(value: Any, kind: type[T]) -> T:
    if type(value) is not kind:
        raise TypeError(f"{str(value)[:30]!r} is no {kind.__name__}")
    return value


def among(value: Any, allowed: Any) -> Any:
    if value not in (get_args(allowed) or allowed):
        raise ValueError(f"{str(value)[:30]!r} is not expected")
    return value


@contextmanager
def reading(name: str) -> Iterator[None]:
    try:
        yield
    except (KeyError, TypeError, ValueError, AttributeError) as error:
        cause = f"it lacks {error}" if isinstance(error, KeyError) else str(error)
        raise BadInput(f"{name} is no result of ttt: {cause}. Write it again with --out.") from None


def read_saved(folder: Path) -> dict[str, Any]:
    path = folder / "result.json"
    saved = read_json(path, MAX_MB)
    with reading(str(path)):
        version = typed(typed(saved, dict)["format"], int)
    if version != FORMAT:
        raise BadInput(f"{path} has format {version}, and this ttt reads {FORMAT}. Upgrade ttt.")
    return typed(saved, dict)


def _cells(value: Any, game: Game) -> tuple[int, ...]:
    return tuple(among(typed(cell, int), range(game.cells)) for cell in typed(value, list))


def _board(value: Any, game: Game) -> str:
    if len(typed(value, str)) != game.cells or value.strip("XO."):
        raise ValueError(f"{value[:30]!r} is no board")
    return str(value)


def _counterexample(saved: Any, game: Game) -> Counterexample:
    blunder, moves = saved.get("blunder"), _cells(saved["moves"], game)
    return Counterexample(
        among(saved["kind"], Kind),
        _board(saved.get("start", "." * game.cells), game),
        moves,
        tuple(saved.get("draws", "").split("/")),
        typed(saved.get("detail", ""), str),
        typed(saved.get("seed", 0), int),
        typed(saved.get("earlier_games", 0), int),
        Blunder(among(typed(blunder["ply"], int), range(len(moves))), _cells(blunder["held"], game))
        if blunder
        else None,
        bool(saved.get("hopeless")),
    )


def _notes(saved: Any, game: Game) -> tuple[Note, ...]:
    return tuple(
        Note(each["kind"], typed(each["text"], str), _board(each["board"], game))
        for each in saved.get("notes", ())
    )


def _side(saved: Any, game: Game) -> Side:
    lines, found, details = saved["lines"], saved["counterexample"], saved.get("details", {})
    return Side(
        among(saved["verdict"], Verdict),
        typed(saved["positions"], int),
        None if lines is None else Lines(*(typed(lines[name], int) for name in Lines._fields)),
        {
            name: Check(among(status, Status), typed(details.get(name, ""), str))
            for name, status in saved["checks"].items()
        },
        None if found is None else _counterexample(found, game),
        typed(saved.get("reason") or "", str),
        _notes(saved, game),
    )


def parse_result(saved: Any, name: str) -> Result:
    with reading(name):
        game, part = parse_game(typed(saved["game"], str)), saved.get("shard") or {}
        sides = {
            among(mark, ("X", "O")): _side(side, game) for mark, side in saved["sides"].items()
        }
        if not sides:
            raise ValueError("it has no side")
        among(saved["verdict"], Verdict)
        subject = Subject(
            typed(saved["engine"], str),
            tuple(typed(word, str) for word in part.get("arguments", ())),
            typed(part.get("python", ""), str),
            typed(part.get("fingerprint", ""), str),
            typed(saved.get("reading") or "", str),
            tuple(typed(text, str) for text in saved["assumptions"][1:]),
        )
        shard: Shard | None = parse_shard(f"{part['number']}/{part['of']}") if part else None
        start = among(saved.get("from", "start"), ("start", "any"))
        return Result(
            subject,
            game,
            sides,
            start,
            typed(saved.get("seed", 0), int),
            shard,
            _notes(saved, game),
        )
