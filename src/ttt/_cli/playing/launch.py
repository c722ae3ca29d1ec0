"""Loads the engine, settles the sides, and starts the game in the terminal or as a page."""

import random
from collections.abc import Callable
from contextlib import ExitStack, closing
from pathlib import Path

import click

from ttt._boards import other
from ttt._cli.playing.opponent import Opponent
from ttt._cli.progress import showing_progress
from ttt._formats.files import claim_file, write_file
from ttt._model.arguments import EngineArguments
from ttt._model.errors import BadInput
from ttt._model.game import Game
from ttt._model.results import Result
from ttt._model.settings import MAX_MEMORY_MB, Settings
from ttt._model.strategy import Answer
from ttt._model.subject import Player, Subject
from ttt._model.text import one_line
from ttt._processes.watch import Progress, Watch
from ttt._run import verify
from ttt._subjects.choosing import candidates_for
from ttt._subjects.functions.engine import Engine
from ttt._subjects.functions.loading.load import load_first
from ttt._subjects.opening import open_subject

MAX_CELLS_FOR_MINIMAX = 12


def _require_a_side(name: str, sides: str, you: str | None) -> None:
    if you and other(you) not in sides:
        raise BadInput(f"{name} plays as {you} only. Play --as {other(you)}, or leave out --as.")


def play_in_terminal(arguments: EngineArguments, game: Game | None, you: str | None) -> int:
    is_default = arguments.engine is None and arguments.cmd is None
    if is_default and game and game.cells > MAX_CELLS_FOR_MINIMAX:
        click.echo(f"{game} is too large for minimax, so search plays.")
        arguments = arguments._replace(engine="search")
    with ExitStack() as stack:
        with showing_progress("loading"):
            watch = Watch(lambda _: None, MAX_MEMORY_MB)
            subject, engine = stack.enter_context(open_subject(arguments, game, Settings(), watch))
        _require_a_side(subject.label.name, "".join(each.side for each in subject.players), you)
        offered = [player for player in subject.players if player.side != you]
        player = min(offered, key=lambda each: each.side != "O")
        return _play_function(engine, player.side) if engine else _play_program(subject, player)


def _play_game(ask: Callable[[str], Answer], name: str, game: Game, side: str) -> int:
    from ttt._cli.playing.terminal import TerminalGame

    def ask_showing_progress(board: str) -> Answer:
        with showing_progress(name):
            return ask(board)

    click.echo(f"You are {other(side)} against {name}. {game.k} in a row wins.")
    return TerminalGame(ask_showing_progress, game, other(side)).play()


def _play_program(subject: Subject, player: Player) -> int:
    if player.menu:
        answers = one_line(", ".join(map(repr, player.menu)))
        click.echo(f"Its menus were answered with {answers}. Choose others with --menu.")
    with closing(Opponent(player)) as opponent:
        return _play_game(opponent, one_line(subject.label.name), Game(), player.side)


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

    found = candidates_for(arguments, game, Settings())
    if not found.program and not found.page:
        loaded = load_first(found.functions, game)
        require_fit(loaded.game)  # a stored file brings its own
        _require_a_side(loaded.label.name, loaded.sides, you)
    return _at_a_recorded_setting(verify(arguments, game, Settings(), progress), you)


def _at_a_recorded_setting(result: Result, you: str | None) -> Result:
    """A page plays one level. An easy one that moves at random may have no record."""
    for choice in reversed(result.settings):
        recorded = [mark for mark, side in choice.sides.items() if side.strategy and mark != you]
        if recorded:
            name = f"{result.engine} after {', '.join(map(repr, choice.menu))}"
            label = result.label._replace(name=name)
            return result._replace(label=label, sides=choice.sides, settings=())
    return result
