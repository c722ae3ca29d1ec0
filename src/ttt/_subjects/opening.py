"""Settles what a verdict is about, and starts it. Where there is a program, that is the subject."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from typing import NamedTuple

from ttt._model.arguments import EngineArguments
from ttt._model.errors import BadInput, GaveUp
from ttt._model.game import Game
from ttt._model.results import Note
from ttt._model.settings import Settings
from ttt._model.subject import Subject
from ttt._processes.watch import Watch
from ttt._subjects.choosing import Candidates, candidates_for
from ttt._subjects.finding import Program
from ttt._subjects.functions.engine import Engine
from ttt._subjects.functions.loading.load import load_first
from ttt._subjects.functions.player import open_function
from ttt._subjects.programs.unplayable import NeverAsks


class Opened(NamedTuple):
    subject: Subject
    engine: Engine | None  # a program has none


@contextmanager
def open_subject(
    arguments: EngineArguments, game: Game | None, settings: Settings, watch: Watch
) -> Iterator[Opened]:
    found = candidates_for(arguments, game, settings)
    with ExitStack() as stack:
        try:
            chosen = _program_or_function(found, arguments, game, watch, stack)
        except BadInput:
            if found.page is None:
                raise
            chosen = stack.enter_context(_play(found.page, arguments, watch))
        if isinstance(chosen, Engine):
            yield Opened(stack.enter_context(open_function(chosen, settings, watch)), chosen)
        else:
            yield Opened(chosen, None)


def _program_or_function(
    found: Candidates, arguments: EngineArguments, game: Game | None, watch: Watch, stack: ExitStack
) -> Subject | Engine:
    if found.program:
        try:
            return stack.enter_context(_play(found.program, arguments, watch))
        except (BadInput, GaveUp) as why_not:
            if not found.functions:
                raise
            if not isinstance(why_not, NeverAsks):
                return _in_place_of_the_program(found, game, why_not)
    return load_first(found.functions, game)


@contextmanager
def _play(program: Program, arguments: EngineArguments, watch: Watch) -> Iterator[Subject]:
    # Imported only for a program, so that a run of a function starts as quickly as it can.
    from ttt._subjects.drivers import open_screen, program_label
    from ttt._subjects.programs.opening import open_program

    watch.begin("starting the program")
    with closing(open_screen(program, arguments)) as screen:
        label = program_label(program, arguments, screen)
        with open_program(screen, label, arguments.menu, watch) as subject:
            yield subject


def _in_place_of_the_program(
    found: Candidates, game: Game | None, why_not: BadInput | GaveUp
) -> Engine:
    """A native `move` or a course's template is judged. A guess never speaks for a program."""
    try:
        engine = load_first(found.functions, game)
    except (BadInput, GaveUp) as error:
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
