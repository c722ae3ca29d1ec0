"""Settles what a verdict is about, and starts it. Where there is a program, that is the subject."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from typing import NamedTuple

from ttt._model.arguments import EngineArguments
from ttt._model.errors import BadInput, GaveUp
from ttt._model.game import Game
from ttt._model.levels import at_level
from ttt._model.results import Note
from ttt._model.settings import Settings
from ttt._model.subject import Subject
from ttt._processes.process_tree import run_to_end
from ttt._processes.shell import join_command
from ttt._processes.watch import Watch
from ttt._subjects.choosing import Candidates, candidates_for
from ttt._subjects.finding import Program, program_of_command
from ttt._subjects.functions.engine import Engine
from ttt._subjects.functions.loading.load import load_first
from ttt._subjects.functions.player import open_function
from ttt._subjects.programs.unplayable import InPython2, NeverAsks


class Opened(NamedTuple):
    subject: Subject
    engine: Engine | None  # a program has none


@contextmanager
def open_subject(
    arguments: EngineArguments, game: Game | None, settings: Settings, watch: Watch
) -> Iterator[Opened]:
    found = candidates_for(arguments, game, settings)
    with ExitStack() as stack:

        def play(program: Program) -> Subject:
            return stack.enter_context(_playing(program, arguments, settings, watch))

        try:
            chosen = _program_or_function(found, game, play)
        except BadInput:
            if found.page is None:
                raise
            chosen = play(found.page)
        if isinstance(chosen, Engine):
            subject = stack.enter_context(open_function(chosen, settings, watch))
            yield Opened(at_level(subject, arguments.level), chosen)
        else:
            yield Opened(at_level(chosen, arguments.level), None)


def _program_or_function(
    found: Candidates, game: Game | None, play: Callable[[Program], Subject]
) -> Subject | Engine:
    if found.program:
        try:
            return _with_the_right_python(found.program, play)
        except (BadInput, GaveUp) as why_not:
            if not found.functions:
                raise
            if not isinstance(why_not, NeverAsks):
                return _in_place_of_the_program(found, game, why_not)
    return load_first(found.functions, game)


def _with_the_right_python(program: Program, play: Callable[[Program], Subject]) -> Subject:
    try:
        return play(program)
    except InPython2:
        is_installed = shutil.which("python2")  # a version manager's stub for it may not run
        if not is_installed or run_to_end(["python2", "-V"], timeout=60).status != 0:
            raise
    return play(program_of_command(join_command(["python2", program.name])))


@contextmanager
def _playing(
    program: Program, arguments: EngineArguments, settings: Settings, watch: Watch
) -> Iterator[Subject]:
    # Imported only for a program, so that a run of a function starts as quickly as it can.
    from ttt._subjects.drivers import open_screen, program_label
    from ttt._subjects.programs.opening import open_program

    watch.begin("starting the program")
    with closing(open_screen(program, arguments)) as screen:
        label = program_label(program, arguments, screen)
        with open_program(screen, label, arguments.menu, watch, settings) as subject:
            yield subject


def _in_place_of_the_program(
    found: Candidates, game: Game | None, why_not: BadInput | GaveUp
) -> Engine:
    """A native `move` or a course's template is judged. A guess never speaks for a program."""
    try:
        engine = load_first(found.functions, game)
    except (BadInput, GaveUp) as error:
        if not isinstance(why_not, InPython2):  # which is why no function loads, too
            why_not.args = (f"{why_not}\n\nNor can a function in it be called. {error}",)
        raise why_not from None
    if engine.guessed:
        raise GaveUp(
            f"{why_not}\nIt has a function that plays, {engine.label.name}{engine.label.call}, but "
            "the program may call that in another way. To check just this call, run:\n"
            f"  {engine.command}"
        )
    reason = str(why_not).partition("\n")[0]
    text = f"Only its function was judged, not the program around it. {reason}"
    return engine._replace(notes=(*engine.notes, Note("program-not-played", text, "")))
