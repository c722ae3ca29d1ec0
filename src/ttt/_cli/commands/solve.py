"""`ttt solve`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ttt._cli.options import game_option, json_option, out_folder_option
from ttt._model.errors import BadInput, GaveUp
from ttt._model.game import Game

if TYPE_CHECKING:
    from ttt._players.solver import Prover, Solution


def _positive(_context: click.Context, option: click.Parameter, limit: float) -> float:
    if not limit > 0:  # click's own range lets NaN through
        raise BadInput(f"{option.opts[0]} cannot be {limit:g}. Use a number above 0.")
    return limit


# Unknown options are let through so that a board may start with `-`, an empty cell.
@click.command("solve", context_settings={"ignore_unknown_options": True})
@click.argument("words", metavar="[BOARD]", nargs=-1, type=click.UNPROCESSED)
@game_option
@click.option("--each", is_flag=True, help="Give the value of every move.")
@click.option(
    "--max-seconds",
    default=300.0,
    callback=_positive,
    metavar="N",
    show_default=True,
    help="Give up, with exit 4, after this long.",
)
@click.option(
    "--max-memory",
    default=2000.0,
    callback=_positive,
    metavar="MB",
    show_default=True,
    help="Give up, with exit 4, past this much memory.",
)
@out_folder_option
@json_option
def command(
    words: tuple[str, ...],
    game: Game,
    each: bool,
    max_seconds: float,
    max_memory: float,
    out: Path | None,
    as_json: bool,
) -> None:
    """Give the exact value of a position, by default the empty board.

    \b
    Examples:
      ttt solve X../.O./..X --each
      ttt solve --game 4x4:4 --out proof     then: ttt check proof
    """
    from ttt import engine
    from ttt._formats.folder import claim_folder
    from ttt._players.solver import Budget, Prover, position_of, solve

    board = _board(words, game)
    if out:
        claim_folder(out)
    prover = Prover(Budget(seconds=max_seconds, megabytes=max_memory))
    try:
        solution = solve(position_of(board, game), prover, each=each)
        result = {"to_move": engine.to_move(board), "value": solution.value, "best": solution.best}
        moves = {"moves": solution.moves} if each else {}
        note = _save(out, board, game, solution, prover, {**result, **moves}) if out else ""
    except MemoryError:
        del prover
        raise GaveUp("The machine ran out of memory. Try a board with more marks.") from None
    click.echo(json.dumps({**result, **moves}) if as_json else _describe(board, game, solution))
    if note:
        click.echo(note, err=as_json)


def _board(words: tuple[str, ...], game: Game) -> str:
    from ttt._boards import parse_board

    for word in words:
        if word.startswith("-") and word.strip("XOxo._-/| "):
            raise click.NoSuchOption(word)
    return parse_board(" ".join(words), game) if words else "." * game.cells


def _save(
    out: Path,
    board: str,
    game: Game,
    solution: "Solution",
    prover: "Prover",
    result: dict[str, object],
) -> str:
    """Write the result and its strategies, and return what to tell the user."""
    from ttt._formats.files import Content
    from ttt._formats.folder import write_folder
    from ttt._formats.result import schema
    from ttt._formats.strategy import strategy_text
    from ttt._players.solver import position_of
    from ttt._players.solver.strategies import MAX_BOARDS, entries, strategies

    try:
        found = strategies(position_of(board, game), solution.value, prover, MAX_BOARDS)
    except GaveUp as error:
        raise GaveUp(f"{error} Only the strategies were left; or leave out --out.") from None
    files: dict[str, Content] = {
        f"strategy-{side}.txt": strategy_text(game, side, entries(moves, game), start=board)
        for side, moves in found.items()
    }
    about = {"format": schema.FORMAT, "command": "solve", "game": str(game), "board": board}
    record = json.dumps({**about, **result, "strategies": list(found)}, indent=2)
    write_folder(out, {**files, "result.json": record + "\n"})
    if not found:
        return (
            f"No strategies were written: one would pass the limit of {MAX_BOARDS:,} boards. "
            f"{out} holds only the result, which ttt check cannot confirm."
        )
    return f"Wrote {' and '.join(files)}. Confirm the value with: ttt check {out}"


def _describe(board: str, game: Game, solution: "Solution") -> str:
    from ttt import engine

    player = engine.to_move(board)
    marks = [
        solution.moves[cell][0] if cell in solution.moves else mark
        for cell, mark in enumerate(board)
    ]
    rows = [" ".join(marks[row : row + game.width]) for row in range(0, game.cells, game.width)]
    if solution.best is None:
        winner = engine.winner(board, game)
        verdict = f"The game is over: {f'{winner} has won' if winner else 'it is a draw'}."
    else:
        verdict = f"{game}, {player} to move: a {solution.value} for {player} with perfect play."
        best = "Every move loses; try" if solution.value == "loss" else "Best move:"
        verdict += f" {best} {solution.best}."
    by_outcome = [
        f"{outcome[0]} = {outcome}: {' '.join(cells)}"
        for outcome in ("win", "draw", "loss")
        if (cells := [str(cell) for cell, found in solution.moves.items() if found == outcome])
    ]
    return "\n".join([*rows, "", verdict, *by_outcome])
