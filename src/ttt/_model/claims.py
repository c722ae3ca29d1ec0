"""What may be claimed of an engine, and which bad lines tell against each claim."""

import re
from collections.abc import Callable, Iterable, Sequence
from difflib import get_close_matches
from typing import Any, NamedTuple, Protocol

from ttt._model.errors import BadInput

ABOUT_MOVES = ("never-loses", "takes-wins", "blocks", "best-value", "wins-fastest", "beatable")
RULES = REFUSES_TAKEN, ENDS_ON_TIME, NAMES_RESULT = "refuses-taken", "ends-on-time", "names-result"
SAME_AS = "same-as="
IN_A_FILE = re.compile(r"(.+\.pyw?):([^\W\d]\w*)", re.IGNORECASE | re.DOTALL)

Stated = str | Callable[..., Any]  # a claim as the user gives it


class Flawed(Protocol):
    """A bad line, or a counterexample."""

    @property
    def kind(self) -> str: ...

    @property
    def claim(self) -> str: ...


class Claim(NamedTuple):
    """A claim about moves. One with no `judge` is about how games end."""

    name: str
    # Whether taking this cell on this board keeps it, or None if it asks nothing there.
    judge: Callable[[str, int], bool | None] | None = None
    cells_to_take: Callable[[str], Sequence[int]] | None = None  # if it must have each of them

    def is_broken_by(self, line: Flawed) -> bool:
        """`beatable` is checked as its opposite: that no game is lost."""
        if line.kind == "loss":
            return self.judge is None
        return line.claim == self.name if line.kind == "claim" else self != BEATABLE

    def is_broken_at(self, board: str, cell: int) -> bool:
        return self.judge is not None and self.judge(board, cell) is False

    def breaking_cells(self, board: str, cells: Sequence[int], are_all: bool) -> list[int]:
        """Of legal cells that an engine may take. Where it lacks one, any of its own will do."""
        broken = [cell for cell in cells if self.is_broken_at(board, cell)]
        lacks_one = are_all and self.cells_to_take and set(self.cells_to_take(board)) - set(cells)
        return broken or (list(cells) if lacks_one else [])


NEVER_LOSES, BEATABLE = Claim("never-loses"), Claim("beatable")


def clean(stated: Iterable[Stated]) -> tuple[Stated, ...]:
    """Each claim once, with the names as ttt spells them. With none, it is `never-loses`."""
    cleaned = [claim if callable(claim) else _clean_name(str(claim).strip()) for claim in stated]
    return tuple(dict.fromkeys(cleaned)) or (NEVER_LOSES.name,)


def by_name(stated: Iterable[Stated]) -> dict[str, Stated]:
    """A callable goes by its own name, which gets a number if that is taken."""
    named: dict[str, Stated] = {}
    for claim in stated:
        name = claim if isinstance(claim, str) else getattr(claim, "__name__", "claim")
        name = name.replace("<lambda>", "claim")
        if callable(claim) and name in (*named, *ABOUT_MOVES):
            name = f"{name}_{len(named) + 1}"
        named[name] = claim
    return named


def about_moves(stated: Iterable[Stated]) -> dict[str, Stated]:
    """Where only rules are named, `never-loses` is still reported, though it decides nothing."""
    named = {name: claim for name, claim in by_name(stated).items() if name not in RULES}
    return named or {NEVER_LOSES.name: NEVER_LOSES.name}


def _clean_name(text: str) -> str:
    spelled = re.sub(r"[_ ]", "-", text.lower())
    if spelled in (*ABOUT_MOVES, *RULES):
        return spelled
    if spelled.startswith(SAME_AS) and (engine := text[len(SAME_AS) :].strip()):
        return SAME_AS + engine
    if IN_A_FILE.fullmatch(text):
        return text
    names = [*ABOUT_MOVES, f"{SAME_AS}ENGINE", "FILE.py:NAME", *RULES]
    nearest = get_close_matches(spelled, names, n=1)
    advice = f"Did you mean {nearest[0]}?" if nearest else f"Use one of: {', '.join(names)}."
    raise BadInput(f"There is no claim {text[:80]!r}. {advice}")
