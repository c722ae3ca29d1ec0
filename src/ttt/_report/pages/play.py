"""The game as a page. It plays the record that the verifier made, so it holds no engine."""

from ttt._model.errors import BadInput
from ttt._model.game import Game
from ttt._model.results import Result
from ttt._report.pages.excerpt import excerpt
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
        mark: excerpt(side.strategy, playable=True)._asdict()
        for mark, side in result.sides.items()
        if side.strategy is not None
    }
    if machine is None:
        machine = "O" if "O" in (records or result.sides) else "X"
    if machine not in records:
        reason = result.sides[machine].reason if machine in result.sides else "It has no such side."
        raise BadInput(
            f"{result.engine} cannot be recorded as {machine}, so no page can play it. "
            f"{reason} To play it in the terminal, leave out --web and --out."
        )
    bad_lines = {
        mark: {"kind": side.counterexample.kind, "moves": side.counterexample.moves}
        for mark, side in result.sides.items()
        if side.counterexample and mark in records
    }
    for_scripts = {
        "game": result.game._asdict(),
        "records": records,
        "failures": bad_lines,
        "machine": machine,
    }
    return render("play", result=result, records=records, data=for_scripts)
