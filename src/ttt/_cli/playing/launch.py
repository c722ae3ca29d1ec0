"""Loads the engine, settles the sides, and starts the game in the terminal or as a page."""

import random
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ttt._boards import other
from ttt._cli.progress import showing_progress
from ttt._formats.files import claim_file, write_file
from ttt._loading.choosing import options_for
from ttt._model.arguments import EngineArguments
from ttt._model.errors import BadInput
from ttt._model.game import Game
from ttt._model.results import Result
from ttt._model.strategy import Answer
from ttt._model.text import one_line
from ttt._running.engine import Engine
from ttt._verifying.function_run import load_first, verify_loaded
from ttt._verifying.watch import Progress

if TYPE_CHECKING:
    from ttt._verifying.program import Learned

MAX_CELLS_FOR_MINIMAX = 12


def _machines_side(loaded: Engine, you: str | None) -> str:
    if you and other(you) not in loaded.sides:
        raise BadInput(
            f"{loaded.label.name} holds a strategy for {you} only. "
            f"Play --as {other(you)}, or leave out --as."
        )
    return other(you) if you else loaded.sides[-1]


def play_in_terminal(arguments: EngineArguments, game: Game | None, you: str | None) -> int:
    is_default = arguments.engine is None and arguments.cmd is None
    if is_default and game and game.cells > MAX_CELLS_FOR_MINIMAX:
        click.echo(f"{game} is too large for minimax, so search plays.")
        arguments = arguments._replace(engine="search")
    options = options_for(arguments, game)
    if options.program or options.page:
        from ttt._verifying.program_replay import program_to_play

        with program_to_play(options, arguments, you and other(you)) as learned:
            if learned:
                return _play_program(learned)
    with showing_progress("loading"):
        loaded = load_first(options.functions, game)
    return _play_function(loaded, _machines_side(loaded, you))


def _play_game(ask: Callable[[str], Answer], name: str, game: Game, side: str) -> int:
    from ttt._cli.playing.terminal import TerminalGame

    def ask_showing_progress(board: str) -> Answer:
        with showing_progress(name):
            return ask(board)

    click.echo(f"You are {other(side)} against {name}. {game.k} in a row wins.")
    return TerminalGame(ask_showing_progress, game, other(side)).play()


def _play_program(learned: "Learned") -> int:
    from ttt._verifying.program_replay import Opponent

    way = min(learned.ways, key=lambda way: way.side != "O")
    if way.menu:
        answers = one_line(", ".join(map(repr, way.menu)))
        click.echo(f"Its menus were answered with {answers}. Choose others with --menu.")
    with closing(Opponent(learned.runs, way)) as opponent:
        return _play_game(opponent, one_line(learned.label.name), Game(), way.side)


def _play_function(loaded: Engine, side: str) -> int:
    with loaded.pool(0) as pool:
        child = pool.runners[0].child
        with showing_progress("loading"):  # now, so that a bad engine costs nobody a move
            child.start()
            if loaded.launch.load:
                child.loaded()

        def ask(board: str) -> Answer:
            return pool.play(side, board, f"s{random.getrandbits(32)}")

        return _play_game(ask, one_line(loaded.label.name), loaded.game, side)


def play_on_page(
    arguments: EngineArguments, game: Game | None, you: str | None, out: Path | None
) -> int:
    from ttt._cli.playing.browser import open_in_browser, temporary_page
    from ttt._report.pages.play import is_play_page, play_page, require_fit
    from ttt._report.summary import first_line

    require_fit(game or Game())
    if out:
        claim_file(out, is_play_page)
    with showing_progress("recording") as progress:
        result = _recorded(arguments, game, you, progress)
        page = play_page(result, you and other(you))
    click.echo(first_line(result))
    if out:
        write_file(out, page, is_play_page)
        click.echo(f"Wrote {one_line(str(out), 1000)}")
    else:
        path = temporary_page(page)
        outcome = "Opened" if open_in_browser(path) else "Found no browser. Open"
        click.echo(f"{outcome} {one_line(str(path), 1000)}")
    return 0


def _recorded(
    arguments: EngineArguments, game: Game | None, you: str | None, progress: Progress
) -> Result:
    from ttt._report.pages.play import require_fit
    from ttt._verifying.run import verify
    from ttt._verifying.settings import Settings

    options = options_for(arguments, game)
    if options.program or options.page:
        return _at_a_recorded_setting(verify(arguments, game, Settings(), progress), you)
    loaded = load_first(options.functions, game)
    require_fit(loaded.game)  # a stored file brings its own
    _machines_side(loaded, you)
    return verify_loaded(loaded, Settings(), progress)


def _at_a_recorded_setting(result: Result, you: str | None) -> Result:
    """A page plays one level. An easy one that moves at random may have no record."""
    for choice in reversed(result.settings):
        recorded = [mark for mark, side in choice.sides.items() if side.strategy and mark != you]
        if recorded:
            name = f"{result.engine} after {', '.join(map(repr, choice.menu))}"
            label = result.label._replace(name=name)
            return result._replace(label=label, sides=choice.sides, settings=())
    return result
