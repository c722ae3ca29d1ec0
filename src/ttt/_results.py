"""The frozen records that every output is drawn from."""

from collections.abc import Mapping
from fractions import Fraction
from types import MappingProxyType
from typing import Literal, NamedTuple

from ttt._game import Game
from ttt._strategy import Strategy

Verdict = Literal["proved", "refuted", "inconclusive", "partial"]
Status = Literal["proved", "refuted", "inconclusive", "partial", "unrefuted", "skipped"]
Kind = Literal["loss", "illegal", "crash"]
CHECKS = ("exhaustive", "games", "z3")


class Lines(NamedTuple):
    """Whole games, counted from the engine's point of view."""

    win: int
    draw: int
    loss: int
    fault: int


class Odds(NamedTuple):
    """The engine's exact chances against an opponent who takes any free cell at random."""

    win: Fraction
    draw: Fraction
    loss: Fraction
    fault: Fraction


class BadLine(NamedTuple):
    """What a check finds. For a fault, `moves` leads to the board on which it happens."""

    kind: Kind
    start: str
    moves: tuple[int, ...]
    draws: tuple[str, ...] = ()  # for each of the engine's turns, where the check knows them


class Blunder(NamedTuple):
    """The move after which the game could no longer be held."""

    ply: int  # an index into the moves
    held: tuple[int, ...]  # the moves that would not have lost


class Counterexample(NamedTuple):
    """A bad line that the engine itself was seen to play."""

    kind: Kind
    start: str
    moves: tuple[int, ...]
    draws: tuple[str, ...] = ()
    detail: str = ""  # the illegal answer, or the engine's traceback
    seed: int = 0  # of the process that played it
    earlier_games: int = 0  # played by that process first; above 0, a replay may differ
    blunder: Blunder | None = None
    hopeless: bool = False  # no move was a blunder: the start is lost with any play


class Check(NamedTuple):
    status: Status
    detail: str
    seconds: float = 0.0
    log: str = ""
    solver: str = ""
    queries: Mapping[str, str] = MappingProxyType({})  # SMT-LIB text, by what it asks


class Note(NamedTuple):
    """Something worth knowing that never changes a verdict."""

    kind: Literal["win-thrown-away", "win-delayed", "wrong-winner"]
    text: str
    board: str


class Side(NamedTuple):
    verdict: Verdict
    positions: int
    lines: Lines | None
    checks: Mapping[str, Check]
    counterexample: Counterexample | None = None
    reason: str = ""  # why it is inconclusive, and the way out
    notes: tuple[Note, ...] = ()
    odds: Odds | None = None
    strategy: Strategy | None = None  # the record, unless the walk was cut short


class Shard(NamedTuple):
    number: int  # from 1
    of: int

    def __str__(self) -> str:
        return f"{self.number}/{self.of}"


class Subject(NamedTuple):
    """The engine that a result speaks of."""

    name: str
    arguments: tuple[str, ...] = ()  # those that load it again from the command line
    python: str = ""  # the same, as arguments to `ttt.verify`
    fingerprint: str = ""  # changes with its code, its options and how it is called
    reading: str = ""  # how it is called, unless it has the native form
    assumptions: tuple[str, ...] = ()


class Result(NamedTuple):
    subject: Subject
    game: Game
    sides: Mapping[str, Side]
    start: Literal["start", "any"] = "start"
    seed: int = 0
    shard: Shard | None = None
    notes: tuple[Note, ...] = ()
    output: str = ""  # the end of what the engine printed

    @property
    def engine(self) -> str:
        return self.subject.name

    @property
    def assumptions(self) -> tuple[str, ...]:
        return (
            "What is proved is the recorded strategy. That the engine's answer depends only on "
            "the board and on the draws that ttt saw can be tested, but not proved.",
            *self.subject.assumptions,
        )

    @property
    def verdict(self) -> Verdict:
        found = {side.verdict for side in self.sides.values()}
        order: tuple[Verdict, ...] = ("refuted", "inconclusive", "partial", "proved")
        return next(verdict for verdict in order if verdict in found)

    @property
    def exit_code(self) -> int:
        return {"refuted": 1, "inconclusive": 4}.get(self.verdict, 0)

    def __repr__(self) -> str:
        return f"<ttt result: {self.engine} on {self.game} is {self.verdict}>"


class Unjudged(NamedTuple):
    """One of several engines, which could not be loaded or met a fault in ttt."""

    engine: str
    error: str
    exit_code: int
