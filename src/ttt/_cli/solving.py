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
from ttt._players.solver.position import Position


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
    start = position_of(board, game)
    prover = Prover(Budget(seconds=max_seconds, megabytes=max_memory))
    try:
        if parts:
            prove_parts(parts, start, prover, jobs)
        solution = solver.solve(start, prover, each=each)
        answer: dict[str, Any] = {
            "to_move": engine.to_move(board),
            "value": solution.value,
            "best": solution.best,
        }
        if each:
            answer["moves"] = solution.moves
        if swapped:
            answer["swapped"] = True
        notes = _save(out, start, solution, prover, answer) if out else []
    except MemoryError:
        del prover  # its table is what filled the memory
        raise GaveUp("The machine ran out of memory. Try a board with more marks.") from None
    if swapped:
        click.echo(MARKS_SWAPPED, err=as_json)
    click.echo(json.dumps(answer) if as_json else _describe(board, game, solution))
    for note in notes:
        click.echo(note, err=as_json)


def _save(
    out: Path, start: Position, solution: Solution, prover: Prover, answer: dict[str, Any]
) -> list[str]:
    """Write the answer and its proofs, and return what to tell the user."""
    from ttt._report.pages.certificate import certificate_page  # Jinja is slow to import

    game, board, limit = start.grid.game, start.board(), strategies.MAX_BOARDS
    try:
        by_side = strategies.strategies(start, solution.value, prover, limit)
    except GaveUp as error:
        raise GaveUp(f"{error} Only the proofs were left; or leave out --out.") from None
    files: dict[str, Content] = {
        f"strategy-{side}.txt": strategy_text(game, side, strategies.entries(moves, game), board)
        for side, moves in by_side.items()
    }
    notes = []
    if not by_side:
        notes.append(f"No strategies were written: one would pass the limit of {limit:,} boards.")
    try:
        proof = certify(start, solution.value, solution.best, prover)
    except GaveUp as error:
        notes.append(f"No certificate was written. {error}")
    else:
        certificate.check(proof)  # the report says "proved"
        files |= {FILE_NAME: certificate_text(proof), "report.html": certificate_page(proof)}
    about = {"format": schema.FORMAT, "command": "solve", "game": str(game), "board": board}
    proofs = {"strategies": list(by_side), "certificate": FILE_NAME in files}
    result = json.dumps({**about, **answer, **proofs}, indent=2)
    write_folder(out, {**files, "result.json": result + "\n"})
    if not files:
        return [*notes, f"{out} holds only the result, which ttt check cannot confirm."]
    return [*notes, f"Wrote {', '.join(files)}. Confirm the value with: ttt check {out}"]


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
