"""Holds what a folder claims against its strategies. Only `ttt.checker` judges a strategy."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from ttt import checker
from ttt._boards import other
from ttt._errors import BadInput
from ttt._game import Game, parse_game
from ttt._report.folder import subfolder
from ttt._results import Lines, Result, Side
from ttt._saved.results import among, parse_result, read_saved, reading, typed

ACCEPTED, REJECTED, NO_PROOF = 0, 1, 4


class Finding(NamedTuple):
    exit_code: int
    text: str


def _read(path: Path) -> checker.Certificate:
    try:
        return checker.read(path)
    except checker.Unreadable as error:
        raise BadInput(f"Cannot read {path}: {error}. Correct it, or write it again.") from None


def _accepted(path: Path, certificate: checker.Certificate, tally: checker.Tally) -> Finding:
    width, height, k, side, start, _ = certificate
    claim = f"{side} {'never loses' if tally.draw else 'always wins'} {Game(width, height, k)}"
    origin = f" from {start} only" if start.strip(".") else ""
    counts = f"{tally.win:,} lines won, {tally.draw:,} drawn, {tally.positions:,} positions"
    return Finding(ACCEPTED, f"{path}: {claim}{origin} ({counts}).")


def audit_file(path: Path) -> Finding:
    certificate = _read(path)
    try:
        return _accepted(path, certificate, checker.check(certificate))
    except checker.Rejected as error:
        return Finding(REJECTED, f"{path}: {error}.")


def _certified(
    path: Path, game: Game, side: str, start: str
) -> tuple[checker.Certificate, checker.Tally]:
    if not path.exists():
        raise checker.Rejected("it is missing, so nothing backs result.json")
    certificate = _read(path)
    if certificate[:5] != (*game, side, start):
        raise checker.Rejected(f"it is not for {side} on {game} from {start}, as result.json says")
    return certificate, checker.check(certificate)


def _audit_side(folder: Path, result: Result, mark: str, side: Side) -> Finding:
    path = folder / f"strategy-{mark}.txt"
    if side.verdict == "refuted" and not path.exists():
        return Finding(REJECTED, f"{folder}: {mark} is refuted, so there is no proof.")
    if side.verdict in ("inconclusive", "partial") or result.start == "any":
        why = side.verdict if side.verdict != "proved" else "proved with --from any"
        return Finding(NO_PROOF, f"{folder}: {mark} is {why}, which leaves no strategy to check.")
    try:
        certificate, tally = _certified(path, result.game, mark, "." * result.game.cells)
    except checker.Rejected as error:
        agreed = (
            ", which bears out the refutation"
            if side.verdict == "refuted" and str(error).startswith("board")
            else ""
        )
        return Finding(REJECTED, f"{path}: {error}{agreed}.")
    statuses = {check.status for check in side.checks.values()}
    claimed = side.verdict, side.lines, side.positions, side.counterexample, "refuted" in statuses
    if claimed != ("proved", Lines(tally.win, tally.draw, 0, 0), tally.positions, None, False):
        counts = f"{tally.win} lines won, {tally.draw} drawn and {tally.positions} positions"
        return Finding(REJECTED, f"{path} never loses, with {counts}; result.json says otherwise.")
    return _accepted(path, certificate, tally)


def _audit_verify(folder: Path, saved: dict[str, Any]) -> Iterator[Finding]:
    result = parse_result(saved, str(folder / "result.json"))
    if saved["verdict"] != result.verdict:
        yield Finding(
            REJECTED,
            f"{folder}: result.json says {saved['verdict']}, but its sides are {result.verdict}.",
        )
    for mark in "XO":
        if mark in result.sides:
            yield _audit_side(folder, result, mark, result.sides[mark])
        elif (folder / f"strategy-{mark}.txt").exists():
            yield Finding(
                REJECTED, f"{folder}: result.json leaves out {mark}, whose strategy is here."
            )


def _audit_solve(folder: Path, saved: dict[str, Any]) -> Iterator[Finding]:
    with reading(str(folder / "result.json")):
        game, board = parse_game(typed(saved["game"], str)), typed(saved["board"], str)
        mover, value = (
            among(saved["to_move"], ("X", "O")),
            among(saved["value"], ("win", "draw", "loss")),
        )
        written, best = typed(saved["strategies"], list), saved["best"]
    if mover != "XO"[(board.count("X") - board.count("O")) % 2]:
        yield Finding(REJECTED, f"{folder}: result.json has the wrong player to move.")
    if not written:
        yield Finding(
            NO_PROOF, f"{folder}: no strategy was written, so the value cannot be checked."
        )
        return
    for mark in {"win": mover, "loss": other(mover), "draw": "XO"}[value]:
        path = folder / f"strategy-{mark}.txt"
        try:
            certificate, tally = _certified(path, game, mark, board)
            if value != "draw" and tally.draw:
                raise checker.Rejected(f"it draws {tally.draw:,} lines, but a win is claimed")
            if best not in certificate.moves.get(board, [best]):
                raise checker.Rejected(
                    f"it does not open with {best}, the move that is called best"
                )
            yield _accepted(path, certificate, tally)
        except checker.Rejected as error:
            yield Finding(REJECTED, f"{path}: {error}.")


def audit_folder(folder: Path) -> Iterator[Finding]:
    saved = read_saved(folder)
    if "results" not in saved:
        yield from (_audit_solve if saved.get("command") == "solve" else _audit_verify)(
            folder, saved
        )
        return
    with reading(str(folder / "result.json")):
        rows = [
            (subfolder(n, typed(row["engine"], str)), row)
            for n, row in enumerate(saved["results"], 1)
        ]
        among(bool(rows), (True,))
    for home, row in rows:
        if row.get("verdict") == "error":
            yield Finding(NO_PROOF, f"{row['engine']} could not be loaded, so there is no proof.")
        else:
            yield from _audit_verify(folder / home, row)
