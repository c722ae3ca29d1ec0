"""The work of `ttt solve`: find the value, save the proofs that back it, and tell."""

import json
from pathlib import Path
from typing import Any

import click

from ttt import certificate, engine
from ttt._boards import MARKS_SWAPPED, parse_pasted_board
from ttt._cli.parts import prove_parts
from ttt._formats.certificate import FILE_NAME, certificate_text
from ttt._formats.files import Content
from ttt._formats.folder import claim_folder, write_folder
from ttt._formats.result import schema
from ttt._formats.strategy import strategy_text
from ttt._model.errors import GaveUp
from ttt._model.game import Game
from ttt._players import solver
from ttt._players.solver import Budget, Prover, Solution, position_of, strategies
from ttt._players.solver.certifying import certify


def solve_board(
    typed: str,
    game: Game,
    each: bool,
    max_seconds: float,
    max_memory: float,
    out: Path | None,
    as_json: bool,
    parts: Path | None,
    jobs: int | None,
) -> None:
    board, swapped = parse_pasted_board(typed, game)
    if out:
        claim_folder(out, [FILE_NAME])
    prover = Prover(Budget(seconds=max_seconds, megabytes=max_memory))
    try:
        if parts:
            prove_parts(parts, position_of(board, game), prover, jobs)
        solution = solver.solve(position_of(board, game), prover, each=each)
        answer = {"to_move": engine.to_move(board), "value": solution.value, "best": solution.best}
        extras = _extras(solution, each, swapped)
        saved = _save(out, board, game, solution, prover, {**answer, **extras}) if out else ""
    except MemoryError:
        del prover  # its table is what filled the memory
        raise GaveUp("The machine ran out of memory. Try a board with more marks.") from None
    if swapped:
        click.echo(MARKS_SWAPPED, err=as_json)
    click.echo(json.dumps({**answer, **extras}) if as_json else _describe(board, game, solution))
    if saved:
        click.echo(saved, err=as_json)


def _extras(solution: Solution, each: bool, swapped: bool) -> dict[str, Any]:
    extras: dict[str, Any] = {}
    if each:
        extras["moves"] = solution.moves
    if swapped:
        extras["swapped"] = True
    return extras


def _save(
    out: Path, board: str, game: Game, solution: Solution, prover: Prover, answer: dict[str, Any]
) -> str:
    """Write the answer and its proofs, and return what to tell the user."""
    from ttt._report.pages.certificate import certificate_page  # Jinja is slow to import

    start, limit = position_of(board, game), strategies.MAX_BOARDS
    try:
        by_side = strategies.strategies(start, solution.value, prover, limit)
    except GaveUp as error:
        raise GaveUp(f"{error} Only the proofs were left; or leave out --out.") from None
    try:
        proof, why_not = certify(start, solution.value, solution.best, prover), "It is too large."
    except GaveUp as error:
        proof, why_not = None, str(error)
    files: dict[str, Content] = {
        f"strategy-{side}.txt": strategy_text(game, side, strategies.entries(moves, game), board)
        for side, moves in by_side.items()
    }
    if proof:
        certificate.check(proof)  # the report says "proved"
        files |= {FILE_NAME: certificate_text(proof), "report.html": certificate_page(proof)}
    about = {"format": schema.FORMAT, "command": "solve", "game": str(game), "board": board}
    proofs = {"strategies": list(by_side), "certificate": bool(proof)}
    result = json.dumps({**about, **answer, **proofs}, indent=2)
    write_folder(out, {**files, "result.json": result + "\n"})
    notes = {
        f"No strategies were written: one would pass the limit of {limit:,} boards.": not by_side,
        f"No certificate was written. {why_not}": not proof,
        f"Wrote {', '.join(files)}. Confirm the value with: ttt check {out}": bool(files),
        f"{out} holds only the result, which ttt check cannot confirm.": not files,
    }
    return "\n".join(note for note, applies in notes.items() if applies)


def _describe(board: str, game: Game, solution: Solution) -> str:
    # A valued cell shows the first letter of its value.
    marks = [solution.moves.get(cell, mark)[0] for cell, mark in enumerate(board)]
    rows = [" ".join(marks[row : row + game.width]) for row in range(0, game.cells, game.width)]
    lines = [*rows, "", _sentence(board, game, solution)]
    for outcome in ("win", "draw", "loss"):
        if cells := [str(cell) for cell, found in solution.moves.items() if found == outcome]:
            lines.append(f"{outcome[0]} = {outcome}: {' '.join(cells)}")
    return "\n".join(lines)


def _sentence(board: str, game: Game, solution: Solution) -> str:
    if solution.best is None:
        winner = engine.winner(board, game)
        return f"The game is over: {f'{winner} has won' if winner else 'it is a draw'}."
    player = engine.to_move(board)
    advice = "Every move loses; try" if solution.value == "loss" else "Best move:"
    return (
        f"{game}, {player} to move: a {solution.value} for {player} with perfect play. "
        f"{advice} {solution.best}."
    )
