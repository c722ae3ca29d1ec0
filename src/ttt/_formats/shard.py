"""A shard's part of the record: a header, then a board and its answer as JSON on each line."""

import hashlib
import json
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import lru_cache
from typing import Annotated

import msgspec

from ttt._model.errors import BadInput
from ttt._model.obstacle_kinds import Saved
from ttt._model.results import Result
from ttt._model.strategy import Answer, Fault, Strategy, pack

FORMAT = 1
MAX_MB = 1024
_ANSWERS_CACHED = 2**16  # millions of boards share a few answers

_Cell = Annotated[int, msgspec.Meta(ge=0)]
# Plain digits only, since Fraction would also work out 1e999999999.
_Chance = Annotated[str, msgspec.Meta(pattern=r"\A[0-9]+(/[1-9][0-9]*)?\Z")]


class _StoredAnswer(msgspec.Struct, omit_defaults=True):
    cells: tuple[_Cell, ...] = ()
    fault: Fault | None = None
    chances: tuple[_Chance, ...] = ()
    rolls: tuple[str, ...] = msgspec.field(default=(), name="draws")
    unenumerated: str | None = msgspec.field(default=None, name="gap")
    excuse: str | None = msgspec.field(default=None, name="doubt")
    slow: bool = False

    def __post_init__(self) -> None:
        if len(set(self.cells)) != len(self.cells):
            raise ValueError("a cell is listed twice")
        for one_a_cell in (self.chances, self.rolls):
            if one_a_cell and len(one_a_cell) != len(self.cells):
                raise ValueError("its lists differ in length")


@lru_cache(_ANSWERS_CACHED)
def answer_text(answer: Answer) -> str:
    stored = _StoredAnswer(
        answer.cells,
        answer.fault,
        tuple(str(chance) for chance in answer.chances or ()),
        answer.rolls or (),
        str(answer.unenumerated) if answer.unenumerated else None,
        str(answer.excuse) if answer.excuse else None,
        answer.slow,
    )
    return json.dumps(msgspec.to_builtins(stored), separators=(",", ":"))


@lru_cache(_ANSWERS_CACHED)
def parse_answer(text: str) -> Answer:
    stored = msgspec.convert(json.loads(text), _StoredAnswer)
    return Answer(
        stored.cells,
        stored.fault,
        tuple(Fraction(chance) for chance in stored.chances) or None,
        stored.rolls or None,
        Saved(stored.unenumerated) if stored.unenumerated else None,
        Saved(stored.excuse) if stored.excuse else None,
        stored.slow,
    )


def _header(result: Result, side: str) -> str:
    engine = hashlib.sha256(result.label.fingerprint.encode()).hexdigest()[:16]
    return f"ttt-shard {FORMAT} {result.game} {side} {result.shard} {engine}"


def record_text(result: Result, strategy: Strategy) -> Iterator[str]:
    yield _header(result, strategy.side) + "\n"
    for board, answer in strategy.entries():
        yield f"{board} {answer_text(answer)}\n"


def _parse_entry(line: str, cells: int) -> tuple[str, Answer]:
    board, text = line.split(maxsplit=1)
    answer = parse_answer(text)
    if len(board) != cells or board.strip("XO.") or max(answer.cells, default=0) >= cells:
        raise ValueError("it does not fit the game")
    return board, answer


def parse_record(lines: Iterable[str], result: Result, side: str, name: str) -> Strategy:
    """`result` is the shard's own, and `name` is what to call the record in an error."""
    numbered = ((number, line.strip()) for number, line in enumerate(lines, 1) if line.strip())
    _, header = next(numbered, (1, ""))
    if header != _header(result, side):
        raise BadInput(f"{name} does not belong to the result beside it. Run that shard again.")
    strategy = Strategy(result.game, side)
    for number, line in numbered:
        try:
            board, answer = _parse_entry(line, result.game.cells)
        except (msgspec.ValidationError, ValueError, RecursionError):
            raise BadInput(f"{name}, line {number}, is damaged. Run that shard again.") from None
        strategy.packed[pack(board)] = answer
    return strategy
