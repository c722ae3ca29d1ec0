"""Reads `result.json` back into records. The schema checks its shape, and the game its values."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from fractions import Fraction
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from ttt._formats.files import read_json
from ttt._formats.result import schema
from ttt._model.claims import NEVER_LOSES, RULES, about_moves
from ttt._model.errors import BadInput
from ttt._model.game import Game, parse_game
from ttt._model.obstacle_kinds import Saved
from ttt._model.results import (
    Blunder,
    Check,
    ClaimResult,
    Counterexample,
    EngineLabel,
    LeftOut,
    Lines,
    MenuChoice,
    Note,
    Odds,
    Result,
    Side,
    Step,
    worst,
)
from ttt._model.settings import parse_shard

MAX_MB = 16
Shape = TypeVar("Shape", bound=schema.Versioned)


@contextmanager
def _refusing_damage(name: str) -> Iterator[None]:
    try:
        yield
    except (msgspec.ValidationError, ValueError) as error:
        raise BadInput(f"{name} is no result of ttt: {error}. Write it again with --out.") from None


def in_shape(saved: object, shape: type[Shape], name: str) -> Shape:
    """`name` is what to call the file in an error."""
    with _refusing_damage(name):
        return msgspec.convert(saved, shape)


def read_saved(folder: Path) -> dict[str, Any]:
    """The object in a folder's `result.json`, which may have any of the schema's shapes."""
    path = folder / "result.json"
    saved: dict[str, Any] = read_json(path, MAX_MB)
    version = in_shape(saved, schema.Versioned, str(path)).format
    if version != schema.FORMAT:
        raise BadInput(
            f"{path} has format {version}, and this ttt reads {schema.FORMAT}. Upgrade ttt."
        )
    return saved


def _cells(cells: tuple[int, ...], game: Game) -> tuple[int, ...]:
    if not all(0 <= cell < game.cells for cell in cells):
        raise ValueError(f"it names a cell that {game} does not have")
    return cells


def _board(board: str, game: Game) -> str:
    if len(board) != game.cells or board.strip("XO."):
        raise ValueError(f"{board[:30]!r} is no board")
    return board


def _counterexample(stored: schema.StoredCounterexample, game: Game) -> Counterexample:
    blunder = None
    if stored.blunder:
        if stored.blunder.ply not in range(len(stored.moves)):
            raise ValueError("its blunder is not among its moves")
        blunder = Blunder(stored.blunder.ply, _cells(stored.blunder.held, game))
    return Counterexample(
        kind=stored.kind,
        start="." * game.cells if stored.start is None else _board(stored.start, game),
        moves=_cells(stored.moves, game),
        draws=tuple(stored.draws.split("/")),
        detail=stored.detail,
        seed=stored.seed or 0,
        earlier_games=stored.earlier_games,
        blunder=blunder,
        hopeless=stored.hopeless,
        transcript=tuple(Step(step.action, step.text) for step in stored.transcript),
        claim=stored.claim,
        marks_swapped=stored.marks_swapped,
    )


def _claim(stored: schema.StoredClaim | schema.StoredSide, game: Game) -> ClaimResult:
    found = stored.counterexample
    checks = {
        name: Check(status, stored.details.get(name, ""), queries={})  # a dict can be pickled
        for name, status in stored.checks.items()
    }
    return ClaimResult(
        stored.verdict,
        checks,
        _counterexample(found, game) if found else None,
        (Saved(stored.reason),) if stored.reason else (),
    )


def _claims(stored: Mapping[str, schema.StoredClaim], game: Game) -> dict[str, ClaimResult]:
    return {
        name: _claim(each, game)._replace(applied=each.applied, says=tuple(each.says.items()))
        for name, each in stored.items()
    }


def _notes(stored: Iterable[schema.StoredNote], game: Game) -> tuple[Note, ...]:
    """A note that is about no one position has an empty text for its board."""
    return tuple(Note(n.kind, n.text, n.board and _board(n.board, game)) for n in stored)


def _side(stored: schema.StoredSide, game: Game) -> Side:
    summed, odds = _claim(stored, game), stored.odds
    claims = _claims(stored.claims or {}, game)
    applied = None
    if list(claims) == [NEVER_LOSES.name]:  # then the side is all that there is to say
        applied = claims.pop(NEVER_LOSES.name).applied
    if claims and stored.verdict != worst(claim.verdict for claim in claims.values()):
        raise ValueError("a side's verdict is not that of its claims")
    return Side(
        verdict=stored.verdict,
        positions=stored.positions,
        lines=Lines(*msgspec.structs.astuple(stored.lines)) if stored.lines else None,
        checks=summed.checks,
        counterexample=summed.counterexample,
        obstacles=summed.obstacles,
        by_claim=claims,
        applied=applied,
        unconfirmed=_counterexample(stored.unconfirmed, game) if stored.unconfirmed else None,
        odds=Odds(*(Fraction(str(odds.get(name))) for name in Odds._fields)) if odds else None,
        notes=_notes(stored.notes, game),
        through=stored.through,
        scope=stored.scope or ("games" if stored.through == "program" else "positions"),
    )


def _sides(
    stored: Mapping[schema.Mark, schema.StoredSide], game: Game, named: tuple[str, ...]
) -> dict[str, Side]:
    sides: dict[str, Side] = {mark: _side(side, game) for mark, side in stored.items()}
    if not sides and not set(named) <= set(RULES):
        raise ValueError("it has no side")
    if any(side.claims.keys() != about_moves(named).keys() for side in sides.values()):
        raise ValueError("its sides do not have the claims that it names")
    return sides


def _label(stored: schema.StoredResult) -> EngineLabel:
    label = EngineLabel(
        stored.engine,
        reading=stored.reading or "",
        assumptions=stored.assumptions[1:],  # the first is every result's
        source_digest=stored.source_digest or "",
        call=stored.call or "",
    )
    if shard := stored.shard:
        return label._replace(
            arguments=shard.arguments, python=shard.python, fingerprint=shard.fingerprint
        )
    return label


def parse_result(saved: object, name: str) -> Result:
    stored = in_shape(saved, schema.StoredResult, name)
    with _refusing_damage(name):
        game = parse_game(stored.game)
        if not stored.named or set(stored.named).intersection(RULES) - stored.claims.keys():
            raise ValueError("it lacks a claim that it names")
        return Result(
            label=_label(stored),
            game=game,
            sides=_sides(stored.sides, game, stored.named),
            start=stored.start,
            seed=stored.seed,
            shard=parse_shard(f"{stored.shard.number}/{stored.shard.of}") if stored.shard else None,
            notes=_notes(stored.notes, game),
            settings=tuple(
                MenuChoice(each.menu, _sides(each.sides, game, stored.named), each.label)
                for each in stored.settings
            ),
            menus=stored.menus,
            left_out=tuple(LeftOut(each.menu, each.reason) for each in stored.left_out),
            named=stored.named,
            best_level=stored.best_level or "",
            claims=_claims(stored.claims, game),
        )
