"""Loads the engine, settles the sides, and starts the game in the terminal or as a page."""

import random
from pathlib import Path

import click

from ttt._boards import other
from ttt._cli.progress import showing_progress
from ttt._formats.files import claim_file, write_file
from ttt._loading.load import load
from ttt._model.arguments import EngineArguments
from ttt._model.errors import BadInput
from ttt._model.game import Game
from ttt._model.strategy import Answer
from ttt._model.text import one_line
from ttt._running.engine import Engine

MAX_CELLS_FOR_MINIMAX = 12


def _machines_side(loaded: Engine, you: str | None) -> str:
    if you and other(you) not in loaded.sides:
        raise BadInput(
            f"{loaded.label.name} holds a strategy for {you} only. "
            f"Play --as {other(you)}, or leave out --as."
        )
    return other(you) if you else loaded.sides[-1]


def play_in_terminal(arguments: EngineArguments, game: Game | None, you: str | None) -> int:
    from ttt._cli.playing.terminal import TerminalGame

    if (
        arguments.engine is None
        and arguments.cmd is None
        and game
        and game.cells > MAX_CELLS_FOR_MINIMAX
    ):
        click.echo(f"{game} is too large for minimax, so search plays.")
        arguments = arguments._replace(engine="search")
    with showing_progress("loading"):
        loaded = load(arguments, game)
    side, name = _machines_side(loaded, you), one_line(loaded.label.name)
    with loaded.pool(0) as pool:
        child = pool.runners[0].child
        with showing_progress("loading"):  # now, so that a bad engine costs nobody a move
            child.start()
            if loaded.launch.load:
                child.loaded()

        def ask(board: str) -> Answer:
            with showing_progress(name):
                return pool.play(side, board, f"s{random.getrandbits(32)}")

        click.echo(f"You are {other(side)} against {name}. {loaded.game.k} in a row wins.")
        return TerminalGame(ask, loaded.game, other(side)).play()


def play_on_page(
    arguments: EngineArguments, game: Game | None, you: str | None, out: Path | None
) -> int:
    from ttt._cli.playing.browser import open_in_browser, temporary_page
    from ttt._report.pages.play import is_play_page, play_page, require_fit
    from ttt._report.summary import headline
    from ttt._verifying.run import verify_loaded
    from ttt._verifying.settings import Settings

    require_fit(game or Game())
    if out:
        claim_file(out, is_play_page)
    with showing_progress("recording") as progress:
        loaded = load(arguments, game)
        require_fit(loaded.game)  # a stored file brings its own
        side = _machines_side(loaded, you)
        result = verify_loaded(loaded, Settings(), progress)
        page = play_page(result, side if you else None)
    click.echo(f"{result.verdict.upper()}  {one_line(result.engine)} {headline(result)}")
    if out:
        write_file(out, page, is_play_page)
        click.echo(f"Wrote {one_line(str(out), 1000)}")
    else:
        path = temporary_page(page)
        outcome = "Opened" if open_in_browser(path) else "Found no browser. Open"
        click.echo(f"{outcome} {one_line(str(path), 1000)}")
    return 0
