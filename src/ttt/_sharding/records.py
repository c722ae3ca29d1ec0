"""A shard's part of the record, as text: a header, then a board and its answer on each line."""

import hashlib
import json
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import lru_cache

from ttt._errors import BadInput
from ttt._results import Result
from ttt._strategy import Answer, Fault, Strategy, pack

FORMAT = 1


@lru_cache(1 << 16)
def answer_text(answer: Answer) -> str:
    fields = answer._replace(chances=answer.chances and tuple(map(str, answer.chances)))._asdict()  # type: ignore[arg-type]
    return json.dumps(
        {name: value for name, value in fields.items() if value}, separators=(",", ":")
    )


@lru_cache(1 << 16)
def parse_answer(text: str) -> Answer:
    fields = json.loads(text)
    answer = Answer(
        tuple(fields.get("cells", ())),
        Fault(*fields["fault"]) if "fault" in fields else None,
        # Not Fraction(text), which would work out 1e999999999.
        tuple(Fraction(*map(int, each.split("/"))) for each in fields.get("chances", ())) or None,
        tuple(fields.get("draws", ())) or None,
        fields.get("gap"),
        fields.get("doubt"),
        "slow" in fields,
    )
    sizes = {len(each) for each in (answer.cells, answer.chances, answer.draws) if each is not None}
    if sizes != {len(set(answer.cells))} or not all(
        type(cell) is int and cell >= 0 for cell in answer.cells
    ):
        raise ValueError(text)
    kind, *details = fields.get("fault", ["crash"])
    texts = [*details, *fields.get("draws", ()), fields.get("gap", ""), fields.get("doubt", "")]
    if kind not in ("illegal", "crash") or not all(type(each) is str for each in texts):
        raise ValueError(text)
    return answer


def _header(result: Result, side: str) -> str:
    engine = hashlib.sha256(result.subject.fingerprint.encode()).hexdigest()[:16]
    return f"ttt-shard {FORMAT} {result.game} {side} {result.shard} {engine}"


def record_text(result: Result, strategy: Strategy) -> Iterator[str]:
    yield _header(result, strategy.side) + "\n"
    for board, answer in strategy.entries():
        yield f"{board} {answer_text(answer)}\n"


def parse_record(lines: Iterable[str], result: Result, side: str, name: str) -> Strategy:
    strategy, cells = Strategy(result.game, side), result.game.cells
    numbered = ((number, line.strip()) for number, line in enumerate(lines, 1) if line.strip())
    if next(numbered, (1, ""))[1] != _header(result, side):
        raise BadInput(f"{name} does not belong to the result beside it. Run that shard again.")
    for number, line in numbered:
        try:
            board, text = line.split(None, 1)
            answer = parse_answer(text)
            if len(board) != cells or board.strip("XO.") or max(answer.cells, default=0) >= cells:
                raise ValueError(line)
            strategy.packed[pack(board)] = answer
        except (ValueError, TypeError, AttributeError, ZeroDivisionError, RecursionError):
            raise BadInput(f"{name}, line {number}, is damaged. Run that shard again.") from None
    return strategy
