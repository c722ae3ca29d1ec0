"""The game as a page. It plays the record that the verifier made, so it holds no engine."""

from ttt._model.errors import BadInput
from ttt._model.game import Game
from ttt._model.results import Result
from ttt._report.pages.excerpt import MAX_GAMES, record_for_a_page
from ttt._report.pages.rendering import render

MAX_CELLS = 12


def is_play_page(head: str) -> bool:
    return '<meta name="generator" content="ttt play">' in head


def require_fit(game: Game) -> None:
    if game.cells > MAX_CELLS:
        raise BadInput(
            f"{game} is too large for a page, which holds up to {MAX_CELLS} cells. "
            "Play it in the terminal: leave out --web and --out."
        )


def play_page(result: Result, machine: str | None = None) -> str:
    """`machine` is the engine's side in the first game; by default O, if it can play that."""
    records = {
        mark: record
        for mark, side in result.sides.items()
        if (record := record_for_a_page(side, playable=True))
    }
    if machine is None:
        machine = "O" if "O" in (records or result.sides) else "X"
    if machine not in records:
        side = result.sides.get(machine)
        reason = side.reason if side else "It has no such side."
        if side and side.games:
            reason = f"It remembers earlier moves, and has over {MAX_GAMES:,} games."
        raise BadInput(
            f"{result.engine} cannot be recorded as {machine}, so no page can play it. "
            f"{reason} To play it in the terminal, leave out --web and --out."
        )
    bad_lines = {
        mark: {"kind": side.counterexample.kind, "moves": side.counterexample.moves}
        for mark, side in result.sides.items()
        if side.counterexample and not side.counterexample.earlier_games and mark in records
    }
    for_scripts = {
        "game": result.game._asdict(),
        "records": records,
        "failures": bad_lines,
        "machine": machine,
    }
    return render("play", result=result, records=records, data=for_scripts)
