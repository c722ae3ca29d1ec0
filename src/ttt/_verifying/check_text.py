"""Lines, as the checks write them in their details and logs."""

from collections.abc import Sequence

from ttt._model.results import BadLine


def line_text(start: str, moves: Sequence[int]) -> str:
    cells = " ".join(map(str, moves)) or "no moves"
    return f"{cells}, from {start}" if start.strip(".") else cells


def bad_line_text(line: BadLine) -> str:
    kind = "broken" if line.kind == "claim" else line.kind
    return f"{kind} after {line_text(line.start, line.moves)}"
