"""The shapes of `result.json`. Keys may be added within a format, so a reader skips the unknown."""

from typing import Any, Literal

from msgspec import Struct, field

from ttt._model.results import Kind, Scope, Start, Status, Through, Verdict

FORMAT = 1
Mark = Literal["X", "O"]
Value = Literal["win", "draw", "loss"]


class Versioned(Struct):
    format: int


class StoredLines(Struct):
    win: int
    draw: int
    loss: int
    fault: int


class StoredBlunder(Struct):
    ply: int
    held: tuple[int, ...]


class StoredStep(Struct):
    action: str
    text: str


class StoredCounterexample(Struct, omit_defaults=True):
    kind: Kind
    moves: tuple[int, ...]
    start: str | None = None
    draws: str = ""
    detail: str = ""
    seed: int | None = None
    earlier_games: int = 0
    blunder: StoredBlunder | None = None
    hopeless: bool = False
    transcript: tuple[StoredStep, ...] = ()
    claim: str = ""
    marks_swapped: bool = False


class StoredClaim(Struct):
    verdict: Status
    checks: dict[str, Status]
    counterexample: StoredCounterexample | None
    applied: int | None = None
    reason: str | None = None
    details: dict[str, str] = field(default_factory=dict)
    says: dict[str, str] = field(default_factory=dict)


class StoredNote(Struct):
    kind: str
    text: str
    board: str


class StoredSide(Struct):
    verdict: Verdict
    positions: int
    lines: StoredLines | None
    checks: dict[str, Status]
    counterexample: StoredCounterexample | None
    reason: str | None = None
    details: dict[str, str] = field(default_factory=dict)
    odds: dict[str, float] | None = None
    notes: tuple[StoredNote, ...] = ()
    through: Through = "function"
    scope: Scope | None = None  # an older result has none
    claims: dict[str, StoredClaim] | None = None  # nor these
    unconfirmed: StoredCounterexample | None = None


class StoredSetting(Struct):
    menu: tuple[str, ...]
    verdict: Verdict
    sides: dict[Mark, StoredSide]
    label: str = ""


class StoredLeftOut(Struct):
    menu: tuple[str, ...]
    reason: str


class StoredShard(Struct):
    number: int
    of: int
    fingerprint: str = ""
    arguments: tuple[str, ...] = ()
    python: str = ""


class StoredResult(Versioned):
    """From `ttt verify` on one engine, or `ttt merge`."""

    engine: str
    game: str
    verdict: Verdict
    assumptions: tuple[str, ...]
    sides: dict[Mark, StoredSide]
    start: Start = field(default="start", name="from")
    seed: int = 0
    reading: str | None = None
    notes: tuple[StoredNote, ...] = ()
    shard: StoredShard | None = None
    settings: tuple[StoredSetting, ...] = ()
    source_digest: str | None = None
    call: str | None = None
    menus: tuple[tuple[str, ...], ...] = ()
    left_out: tuple[StoredLeftOut, ...] = ()
    named: tuple[str, ...] = ("never-loses",)
    best_level: str | None = None
    claims: dict[str, StoredClaim] = field(default_factory=dict)


class StoredError(Versioned):
    """In the place of a result, for one of several engines that could not be loaded."""

    engine: str
    verdict: Literal["error"]
    error: str


class StoredResults(Versioned):
    """From `ttt verify` on several engines. Each row is a StoredResult or a StoredError."""

    results: tuple[dict[str, Any], ...]


class StoredSolution(Versioned, omit_defaults=True):
    """From `ttt solve --out`."""

    command: Literal["solve"]
    game: str
    board: str
    to_move: Mark
    value: Value
    best: int | None
    strategies: tuple[str, ...]  # the sides whose strategy files lie beside it
    certificate: bool = False  # whether one lies beside it
    moves: dict[str, Value] | None = None
