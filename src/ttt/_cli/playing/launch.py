"""Loads the engine, settles the sides, and starts the game in the terminal or as a page."""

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
from ttt._model.levels import ALL, BEST, levels_among
from ttt._model.results import Result
from ttt._model.settings import MAX_MEMORY_MB, Settings
from ttt._model.strategy import Answer
from ttt._model.subject import RECORD_SEED, Player, Subject
from ttt._model.text import listed, one_line
from ttt._processes.watch import Watch
from ttt._report.levels import levels_of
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
    if arguments.level.casefold() == BEST:
        with showing_progress("finding its best level") as progress:
            best = verify(arguments, game, Settings(wants_counts=False), progress).best_level
        arguments = arguments._replace(level=best or ALL)
    with ExitStack() as stack:
        with showing_progress("loading"):
            watch = Watch(lambda _: None, MAX_MEMORY_MB)
            subject, engine = stack.enter_context(open_subject(arguments, game, Settings(), watch))
        _require_a_side(subject.label.name, "".join(each.side for each in subject.players), you)
        if engine and not engine.label.source_digest:  # a source file has been loaded already
            _require_it_to_load(engine)
        offered = [player for player in subject.players if player.side != you]
        return _play(subject, min(offered, key=lambda each: (each.is_a_detour, each.side != "O")))


def _require_it_to_load(engine: Engine) -> None:
    """Loads it once before the game, so that a bad engine costs nobody a move."""
    with showing_progress("loading"), engine.pool(RECORD_SEED) as pool:
        child = pool.runners[0].child
        child.start()
        if engine.launch.load:
            child.loaded()


def _which_level(own: list[str], names: list[str]) -> str:
    others = listed([repr(name) for name in names if name not in own] or ["best"], "or")
    return one_line(
        f"It plays at the level {', '.join(own)}. For another, add --level {others}.", 400
    )


def _play(subject: Subject, player: Player) -> int:
    from ttt._cli.playing.terminal import TerminalGame

    name, you = one_line(subject.label.name), other(player.side)
    if player.menu:
        answers = one_line(", ".join(map(repr, player.words)))
        click.echo(f"Its menus were answered with {answers}. Choose others with --menu.")
    levels = levels_among([each for each in subject.players if not each.is_a_detour])
    if own := [name for name, players in levels.items() if player in players]:
        click.echo(_which_level(own, list(levels)))
    click.echo(f"You are {you} against {name}. {subject.game.k} in a row wins.")
    with closing(Opponent(player, real=subject.function is not None)) as opponent:

        def ask(board: str) -> Answer:
            with showing_progress(name):
                return opponent.answer(board)

        return TerminalGame(ask, subject.game, you).play()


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
        found = candidates_for(arguments, game, Settings())
        if not found.program and not found.page:
            loaded = load_first(found.functions, game)
            require_fit(loaded.game)  # a stored file brings its own
            _require_a_side(loaded.label.name, loaded.sides, you)
        result = _at_a_recorded_setting(verify(arguments, game, Settings(), progress), you)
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


def _at_a_recorded_setting(result: Result, you: str | None) -> Result:
    """A page plays one level. An easy one that moves at random may have no record."""
    for level in [] if result.best_level else reversed(levels_of(result)):
        if any(side.strategy and mark != you for mark, side in level.result.sides.items()):
            click.echo(f"The page plays at {one_line(level.name)}. Choose another with --level.")
            return level.result
    return result
