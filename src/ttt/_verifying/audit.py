"""Holds what a saved folder claims against its strategies. `ttt.checker` judges never-loses."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from ttt import certificate as value_checker
from ttt import checker, engine
from ttt._boards import other
from ttt._checks.exhaustive import Walk, from_record
from ttt._formats.certificate import FILE_NAME, is_certificate, read_certificate
from ttt._formats.folder import setting_folder, subfolder
from ttt._formats.result import schema
from ttt._formats.result.reading import in_shape, parse_result, read_saved
from ttt._formats.strategy import read_strategy
from ttt._model.claims import BEATABLE, NEVER_LOSES, RULES, about_moves
from ttt._model.errors import BadInput
from ttt._model.game import Game, parse_game
from ttt._model.results import Result, Side, worst
from ttt._model.strategy import Answer, Strategy
from ttt._model.text import counted
from ttt._verifying.built_in_claims import built_in

ACCEPTED, REJECTED, NO_PROOF = 0, 1, 4


class Finding(NamedTuple):
    exit_code: int
    text: str


class _WrongFile(checker.Rejected):
    """The strategy file is missing, or is about something else than the result beside it."""


def audit_file(path: Path) -> Finding:
    if path.is_file() and is_certificate(path):
        return _audit_certificate(path)
    certificate = read_strategy(path)
    try:
        return _accepted(path, certificate, checker.check(certificate))
    except checker.Rejected as error:
        return Finding(REJECTED, f"{path}: {error}.")


def audit_folder(folder: Path) -> Iterator[Finding]:
    saved = read_saved(folder)
    if "results" in saved:
        return _audit_several(folder, saved)
    if saved.get("command") == "solve":
        return _audit_solution(folder, saved)
    return _audit_result(folder, saved)


def _accepted(path: Path, certificate: checker.Certificate, tally: checker.Tally) -> Finding:
    claim = "never loses" if tally.draw else "always wins"
    origin = f" from {certificate.start} only" if certificate.start.strip(".") else ""
    game = _game_of(certificate)
    return Finding(
        ACCEPTED, f"{path}: {certificate.side} {claim} {game}{origin} ({_counts(tally)})."
    )


def _counts(tally: checker.Tally) -> str:
    won, positions = counted(tally.win, "line"), counted(tally.positions, "position")
    return f"{won} won, {tally.draw:,} drawn, {positions}"


def _game_of(certificate: checker.Certificate) -> Game:
    return Game(certificate.width, certificate.height, certificate.k)


def _certificate_for(path: Path, game: Game, side: str, start: str) -> checker.Certificate:
    if not path.exists():
        raise _WrongFile("it is missing, so nothing backs result.json")
    certificate = read_strategy(path)
    if (_game_of(certificate), certificate.side, certificate.start) != (game, side, start):
        raise _WrongFile(f"it is not for {side} on {game} from {start}, as result.json says")
    return certificate


def _audit_several(folder: Path, saved: dict[str, Any]) -> Iterator[Finding]:
    name = str(folder / "result.json")
    rows = in_shape(saved, schema.StoredResults, name).results
    if not rows:
        raise BadInput(f"{name} lists no result. Write it again with --out.")
    for number, row in enumerate(rows, 1):
        if row.get("verdict") == "error":
            unloaded = in_shape(row, schema.StoredError, name).engine
            yield Finding(NO_PROOF, f"{unloaded} could not be loaded, so there is no proof.")
        else:
            home = folder / subfolder(number, parse_result(row, name).engine)
            # An older ttt kept only the ASCII letters of a name.
            older = (path.parent for path in folder.glob(f"{number}-*/result.json"))
            yield from _audit_result(home if home.exists() else next(older, home), row)


def _audit_result(folder: Path, saved: dict[str, Any]) -> Iterator[Finding]:
    result = parse_result(saved, str(folder / "result.json"))
    if saved["verdict"] != result.verdict:
        contradiction = f"says {saved['verdict']}, but its sides are {result.verdict}"
        yield Finding(REJECTED, f"{folder}: result.json {contradiction}.")
    for mark in "XO":
        if mark in result.sides:
            for claim in result.sides[mark].claims:
                is_checkers = claim == NEVER_LOSES.name
                yield (
                    _audit_side(folder, result, mark)
                    if is_checkers
                    else _audit_claim(folder, result, mark, claim)
                )
        elif (folder / f"strategy-{mark}.txt").exists():
            omission = f"leaves out {mark}, whose strategy is here"
            yield Finding(REJECTED, f"{folder}: result.json {omission}.")
    for rule in set(result.named).intersection(RULES):
        yield Finding(NO_PROOF, f"{folder}: {rule} was not checked: it needs the program.")
    that_decide = () if result.best_level else saved.get("settings", ())
    for number, setting in enumerate(that_decide, 1):
        on_its_sides = about_moves(result.named)
        setting_alone = saved | setting | {"settings": (), "named": tuple(on_its_sides)}
        yield from _audit_result(folder / setting_folder(number), setting_alone)


def _audit_side(folder: Path, result: Result, mark: str) -> Finding:
    side, path = result.sides[mark], folder / f"strategy-{mark}.txt"
    if side.by_claim:
        own = side.claims[NEVER_LOSES.name]
        verdict = worst([own.verdict])
        side = side._replace(verdict=verdict, checks=own.checks, counterexample=own.counterexample)
    if side.verdict == "refuted" and not path.exists():
        return Finding(REJECTED, f"{folder}: {mark} is refuted, so there is no proof.")
    if side.verdict in ("inconclusive", "partial") or result.start == "any":
        why = "proved with --from any" if side.verdict == "proved" else side.verdict
        return Finding(NO_PROOF, f"{folder}: {mark} is {why}, which leaves no strategy to check.")
    try:
        certificate = _certificate_for(path, result.game, mark, "." * result.game.cells)
        tally = checker.check(certificate)
    except checker.Rejected as error:
        as_claimed = side.verdict == "refuted" and not isinstance(error, _WrongFile)
        agreement = ", which bears out the refutation" if as_claimed else ""
        return Finding(REJECTED, f"{path}: {error}{agreement}.")
    if not _is_borne_out(side, certificate, tally):
        return Finding(
            REJECTED, f"{path} never loses ({_counts(tally)}); result.json says otherwise."
        )
    return _accepted(path, certificate, tally)


def _audit_claim(folder: Path, result: Result, mark: str, name: str) -> Finding:
    """The strategy is walked again, and each of its moves is held to the claim."""
    saved, path = result.sides[mark].claims[name].verdict, folder / f"strategy-{mark}.txt"
    claim, game = built_in(name, result.game), result.game
    if claim is None or saved not in ("proved", "refuted") or not path.exists():
        why = "is not built in" if claim is None else f"is {saved}, with no strategy to check"
        return Finding(NO_PROOF, f"{folder}: {name} was not checked as {mark}: it {why}.")
    try:
        moves = _certificate_for(path, game, mark, "." * game.cells).moves
    except checker.Rejected as error:
        return Finding(REJECTED, f"{path}: {error}.")
    on_the_board = {board: cells for board, cells in moves.items() if _fit(cells, game)}
    record = Strategy(game, mark, ((b, Answer(cells)) for b, cells in on_the_board.items()))
    line = Walk(game, mark, claims=[claim]).run(from_record(record)).bad_line_for(claim)
    found = "proved" if bool(line) == (claim == BEATABLE) else "refuted"
    if found != saved:
        return Finding(REJECTED, f"{path}: {name} is {found}; result.json says otherwise.")
    is_accepted = result.verdict_on(name) == "proved" or found == "proved"
    return Finding(ACCEPTED if is_accepted else REJECTED, f"{path}: {name} is {found} as {mark}.")


def _fit(cells: tuple[int, ...], game: Game) -> bool:
    return all(cell in range(game.cells) for cell in cells)


def _is_borne_out(side: Side, certificate: checker.Certificate, tally: checker.Tally) -> bool:
    return (
        side.verdict == "proved"
        and _lines_agree(side, certificate, tally)
        and side.positions == tally.positions
        and side.counterexample is None
        and all(check.status != "refuted" for check in side.checks.values())
    )


def _lines_agree(side: Side, certificate: checker.Certificate, tally: checker.Tally) -> bool:
    if side.lines is None or side.lines.loss or side.lines.fault:
        return False
    has_choices = any(len(cells) > 1 for cells in certificate.moves.values())
    if side.through == "program" and has_choices:
        # One that remembers earlier moves plays only some of the lines that its strategy allows.
        return 0 <= side.lines.win <= tally.win and 0 <= side.lines.draw <= tally.draw
    return (side.lines.win, side.lines.draw) == (tally.win, tally.draw)


def _audit_solution(folder: Path, saved: dict[str, Any]) -> Iterator[Finding]:
    solution = in_shape(saved, schema.StoredSolution, str(folder / "result.json"))
    game, mover = parse_game(solution.game), solution.to_move
    if mover != engine.to_move(solution.board):
        yield Finding(REJECTED, f"{folder}: result.json has the wrong player to move.")
    if solution.certificate or (folder / FILE_NAME).exists():
        yield _audit_certificate(folder / FILE_NAME, solution)
    elif not solution.strategies:
        yield Finding(NO_PROOF, f"{folder}: no strategy was written, so its value is unchecked.")
    # A win is shown by the winner's strategy, and a draw by one for each side.
    marks = {"win": mover, "loss": other(mover), "draw": "XO"}[solution.value]
    for mark in marks if solution.strategies else "":
        yield _audit_solved_side(folder / f"strategy-{mark}.txt", solution, game, mark)


def _audit_solved_side(
    path: Path, solution: schema.StoredSolution, game: Game, mark: str
) -> Finding:
    try:
        certificate = _certificate_for(path, game, mark, solution.board)
        tally = checker.check(certificate)
    except checker.Rejected as error:
        return Finding(REJECTED, f"{path}: {error}.")
    if solution.value != "draw" and tally.draw:
        return Finding(REJECTED, f"{path}: it draws {tally.draw:,} lines, but a win is claimed.")
    openings = certificate.moves.get(solution.board)
    if openings is not None and solution.best not in openings:
        return Finding(REJECTED, f"{path}: it does not open with {solution.best}, the best move.")
    return _accepted(path, certificate, tally)


def _audit_certificate(path: Path, solution: schema.StoredSolution | None = None) -> Finding:
    if not path.exists():
        return Finding(REJECTED, f"{path}: it is missing, so nothing backs result.json.")
    proof = read_certificate(path)
    try:
        proved = value_checker.check(proof)
    except value_checker.Rejected as error:
        return Finding(REJECTED, f"{path}: {error}.")
    if solution:
        if proof[:3] != (parse_game(solution.game), solution.value, solution.board):
            return Finding(REJECTED, f"{path}: {proved}; result.json says otherwise.")
        is_shown = solution.to_move in value_checker.sides(proof)
        if is_shown and proof.openings[solution.to_move][0] != solution.best:
            return Finding(REJECTED, f"{path}: it does not open with the best move.")
    return Finding(ACCEPTED, f"{path}: {proved} ({counted(len(proof.nodes), 'node')}).")
