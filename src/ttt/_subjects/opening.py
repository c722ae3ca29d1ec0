"""Settles what a verdict is about, and starts it. Where there is a program, that is the subject."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

from ttt._formats.notebook import is_notebook, skipped_in
from ttt._model.arguments import EngineArguments
from ttt._model.errors import BadInput, GaveUp, TttError
from ttt._model.game import Game
from ttt._model.levels import at_level
from ttt._model.results import Note
from ttt._model.settings import Settings
from ttt._model.subject import Subject
from ttt._model.text import one_line
from ttt._processes.process_tree import run_to_end
from ttt._processes.shell import join_command
from ttt._processes.watch import Watch
from ttt._subjects.archives import in_users_terms
from ttt._subjects.choosing import Candidates, candidates_for
from ttt._subjects.finding import Program, program_of_command, source_of
from ttt._subjects.functions.engine import Engine
from ttt._subjects.functions.loading.load import load_first
from ttt._subjects.functions.player import open_function
from ttt._subjects.programs.unplayable import InPython2, NeverAsks
from ttt._subjects.syntax import bad_syntax_of


class Opened(NamedTuple):
    subject: Subject
    engine: Engine | None  # a program has none


@contextmanager
def open_subject(
    arguments: EngineArguments, game: Game | None, settings: Settings, watch: Watch
) -> Iterator[Opened]:
    with ExitStack() as stack:

        def play(program: Program) -> Subject:
            return stack.enter_context(_playing(program, arguments, settings, watch))

        try:
            found = candidates_for(arguments, game, settings)
            chosen = _first_that_opens(found, game, play)
        except TttError as error:
            error.args = (in_users_terms(str(error)),)
            raise
        if isinstance(chosen, Engine):
            engine, subject = chosen, stack.enter_context(open_function(chosen, settings, watch))
            file = chosen.launch.load and chosen.launch.load.path
        else:
            engine, subject, file = None, chosen, str(found.program and found.program.entry)
        subject = subject._replace(notes=(*subject.notes, *_notes_on(Path(file or ""))))
        yield Opened(at_level(subject, arguments.level), engine)


def _notes_on(file: Path) -> list[Note]:
    skipped = ", ".join(skipped_in(source_of(file))) if is_notebook(file) else ""
    text = f"The notebook's magics and shell lines were skipped: {one_line(skipped, 400)}."
    return [Note("magics-skipped", text, "")] if skipped else []


def _first_that_opens(
    found: Candidates, game: Game | None, play: Callable[[Program], Subject]
) -> Subject | Engine:
    try:
        return _program_or_function(found, game, play)
    except BadInput as error:
        if found.page:
            return play(found.page)
        raise bad_syntax_of(found) or error from None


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
    command = program_of_command(join_command(["python2", program.name]))
    return play(command._replace(name=program.name))


@contextmanager
def _playing(
    program: Program, arguments: EngineArguments, settings: Settings, watch: Watch
) -> Iterator[Subject]:
    # Imported only for a program, so that a run of a function starts as quickly as it can.
    from ttt._subjects.drivers import open_screen, program_label
    from ttt._subjects.programs.opening import open_program

    watch.begin("starting the program")
    with open_screen(program, arguments) as screen:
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
