"""What a run found. Every output is drawn from these records."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from types import MappingProxyType
from typing import Literal, NamedTuple, cast

from ttt._model.claims import BEATABLE, NEVER_LOSES
from ttt._model.game import Game
from ttt._model.obstacle_kinds import Obstacle
from ttt._model.strategy import Strategy
from ttt._model.text import line_text

Verdict = Literal["proved", "refuted", "inconclusive", "partial"]
Status = Literal["proved", "refuted", "inconclusive", "partial", "unrefuted", "skipped"]
Kind = Literal["loss", "illegal", "crash", "claim"]
Start = Literal["start", "any"]
Through = Literal["function", "program"]
Scope = Literal["games", "positions"]

CHECKS = ("exhaustive", "games", "z3")
WORST_FIRST: tuple[Status, ...] = (
    "refuted",
    "inconclusive",
    "partial",
    "unrefuted",
    "proved",
    "skipped",
)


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
    rolls: tuple[str, ...] = ()  # for each of the engine's turns, where the check knows them
    claim: str = ""  # the one that its last move breaks, if that is its kind

    @property
    def text(self) -> str:
        kind = "broken" if self.kind == "claim" else self.kind
        return f"{kind} after {line_text(self.start, self.moves)}"


class Blunder(NamedTuple):
    """The move after which the game could no longer be held, or that breaks a claim."""

    ply: int  # an index into the moves
    held: tuple[int, ...]  # the moves that would not have lost


class Step(NamedTuple):
    """One thing that was done to a whole program, and what the program showed then."""

    action: str  # what was typed or clicked; empty for starting the program
    text: str = ""  # from a console
    picture: bytes = b""  # a PNG of a page or a window


class Counterexample(NamedTuple):
    """A bad line that the engine itself was seen to play."""

    kind: Kind
    start: str
    moves: tuple[int, ...]
    draws: tuple[str, ...] = ()  # the rolls of each of the engine's turns, as --draws takes them
    detail: str = ""  # the illegal answer, or the engine's traceback
    seed: int = 0  # of the process that played it
    earlier_games: int = 0  # played by that process first; above 0, a replay may differ
    blunder: Blunder | None = None
    hopeless: bool = False  # no move was a blunder: the start is lost with any play
    transcript: tuple[Step, ...] = ()  # the same game, as a whole program showed it
    claim: str = ""  # the one that it breaks, if that is its kind
    marks_swapped: bool = False  # the program was seen to draw the first player as O


class Check(NamedTuple):
    """What one check found on one side."""

    status: Status
    detail: str
    seconds: float = 0.0
    log: str = ""
    solver: str = ""
    queries: Mapping[str, str] = MappingProxyType({})  # SMT-LIB text, by what it asks


class Note(NamedTuple):
    """Something worth knowing that never changes a verdict."""

    kind: str  # such as win-thrown-away, win-delayed or wrong-winner
    text: str
    board: str


class ClaimResult(NamedTuple):
    """What became of one claim."""

    verdict: Status  # a rule that was only tried on a few games is "unrefuted"
    checks: Mapping[str, Check]
    counterexample: Counterexample | None = None  # for `beatable`, the game that proves it
    obstacles: tuple[Obstacle, ...] = ()
    applied: int | None = None  # to how many moves, or for a rule to how many tries
    says: tuple[tuple[str, str], ...] = ()  # for `names-result`, each outcome with its words

    @property
    def reason(self) -> str:
        return str(self.obstacles[0]) if self.obstacles else ""


class Side(NamedTuple):
    """The engine as X, or as O."""

    verdict: Verdict
    positions: int
    lines: Lines | None
    checks: Mapping[str, Check]
    counterexample: Counterexample | None = None
    obstacles: tuple[Obstacle, ...] = ()
    notes: tuple[Note, ...] = ()
    odds: Odds | None = None
    strategy: Strategy | None = None  # the record, if it is whole and describes the engine
    through: Through = "function"
    scope: Scope = "positions"
    # Empty if `never-loses` is the only claim. Else the fields above are the worst of these.
    by_claim: Mapping[str, ClaimResult] = MappingProxyType({})
    applied: int | None = None  # the moves to which that only claim applied
    unconfirmed: Counterexample | None = None  # a bad line that does not count, if inconclusive
    # Each line, as its start and its moves, if it remembers. Its record then allows others too.
    games: frozenset[tuple[str, tuple[int, ...]]] = frozenset()

    @property
    def claims(self) -> Mapping[str, ClaimResult]:
        alone = ClaimResult(
            self.verdict, self.checks, self.counterexample, self.obstacles, self.applied
        )
        return self.by_claim or {NEVER_LOSES.name: alone}

    @property
    def reason(self) -> str:
        """What stands in the way of a proof, and the way out. Empty if nothing does."""
        return str(self.obstacles[0]) if self.obstacles else ""


def worst(verdicts: Iterable[Status]) -> Verdict:
    return cast(Verdict, min(verdicts, key=WORST_FIRST.index))


def verdict_on(claim: str, sides: Mapping[str, Side]) -> Verdict:
    """`beatable` needs to hold on only one side, and any other claim on each."""
    verdicts = [side.claims[claim].verdict for side in sides.values()]
    return worst([max(verdicts, key=WORST_FIRST.index)] if claim == BEATABLE.name else verdicts)


def worst_verdict(sides: Mapping[str, Side]) -> Verdict:
    claims = {name for side in sides.values() for name in side.claims}
    if BEATABLE.name not in claims:
        return worst(side.verdict for side in sides.values())
    return worst(verdict_on(claim, sides) for claim in claims)


def shortest_failure(sides: Mapping[str, Side]) -> int:
    """In moves. 0 if there is none."""
    failures = [side.counterexample for side in sides.values() if side.counterexample]
    return min((len(failure.moves) for failure in failures), default=0)


class MenuChoice(NamedTuple):
    """One way through a program's menus that plays differently from the others, such as a level."""

    menu: tuple[str, ...]  # the values for --menu
    sides: Mapping[str, Side]
    label: str = ""  # in the program's own words

    @property
    def verdict(self) -> Verdict:
        return worst_verdict(self.sides)


class LeftOut(NamedTuple):
    """Menu answers that ttt gave, but did not verify."""

    menu: tuple[str, ...]
    reason: str


class Adapter(NamedTuple):
    """A native `move` around the user's function."""

    source: str
    file: str  # that the function is in, as an absolute path


class Shard(NamedTuple):
    number: int  # from 1
    of: int

    def __str__(self) -> str:
        return f"{self.number}/{self.of}"


class EngineLabel(NamedTuple):
    """How a result names its engine."""

    name: str
    arguments: tuple[str, ...] = ()  # those that load it again from the command line
    python: str = ""  # the same, as arguments to `ttt.verify`
    fingerprint: str = ""  # changes with its code, its options and how it is called
    reading: str = ""  # how it is called or played, unless it has the native form
    assumptions: tuple[str, ...] = ()
    source_digest: str = ""  # SHA-256 of its source, where ttt has that
    call: str = ""  # such as "(board, me)", for a function in a source file
    adapter: Adapter | None = None
    heading: str = ""  # its name in a class, of which no part may be cut off
    # What else a test needs to repeat the run: by each callable's name, the line that imports it.
    imports: tuple[tuple[str, str], ...] = ()
    keywords: tuple[str, ...] = ()  # for `ttt.verify`

    def with_menu(self, menu: tuple[str, ...]) -> "EngineLabel":
        arguments = [
            word for word in self.arguments if not word.startswith(("--menu=", "--level="))
        ]
        arguments += [f"--menu={value}" for value in menu]
        python = self.python if "menu=" in self.python else f"{self.python}, menu={list(menu)!r}"
        return self._replace(arguments=tuple(arguments), python=python)


class Result(NamedTuple):
    """The whole run of one engine."""

    label: EngineLabel
    game: Game
    sides: Mapping[str, Side]
    start: Start = "start"
    seed: int = 0
    shard: Shard | None = None
    notes: tuple[Note, ...] = ()
    output: str = ""  # the end of what the engine printed
    settings: tuple[MenuChoice, ...] = ()  # where there are several; `sides` is then the worst's
    menus: tuple[tuple[str, ...], ...] = ()  # each way through a program's menus that was judged
    left_out: tuple[LeftOut, ...] = ()
    named: tuple[str, ...] = (NEVER_LOSES.name,)  # the claims that decide the verdict
    claims: Mapping[str, ClaimResult] = MappingProxyType({})  # those about a program's rules
    best_level: str = ""  # under --level best, the one that `sides` describes

    @property
    def engine(self) -> str:
        return self.label.name

    @property
    def assumptions(self) -> tuple[str, ...]:
        return (
            "A proof is about one game from a fresh start. That the engine has no source of chance "
            "but those that ttt holds can be tested, but not proved.",
            *self.label.assumptions,
        )

    @property
    def verdict(self) -> Verdict:
        verdicts = [claim.verdict for name, claim in self.claims.items() if name in self.named]
        if len(verdicts) < len(self.named):
            verdicts.append(worst_verdict(self.sides))
        return worst(verdicts)

    def verdict_on(self, claim: str) -> Status:
        """Over all the settings that decide."""
        if claim in self.claims:
            return self.claims[claim].verdict
        settings = [choice.sides for choice in self.settings if not self.best_level] or [self.sides]
        return worst(verdict_on(claim, sides) for sides in settings)

    @property
    def exit_code(self) -> int:
        return {"proved": 0, "partial": 0, "refuted": 1, "inconclusive": 4}[self.verdict]

    def __repr__(self) -> str:
        return f"<ttt result: {self.engine} on {self.game} is {self.verdict}>"


class Unjudged(NamedTuple):
    """One of several engines, which could not be loaded or met a fault in ttt."""

    engine: str
    error: str
    exit_code: int
    source_digest: str = ""
    is_at_fault: bool = False  # plainly, so that a rubric gives it 0 and asks nobody to look
    claims: Mapping[str, ClaimResult] = MappingProxyType({})  # the rules of a game for two people
