"""Starts real console programs for the tests."""

from contextlib import closing, contextmanager

from ttt._model.arguments import EngineArguments
from ttt._model.settings import Settings
from ttt._subjects.choosing import candidates_for
from ttt._subjects.drivers import open_screen

WALK = {"checks": "exhaustive", "jobs": 2}


def write(folder, name, text):
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text(text, encoding="utf-8")
    return folder / name


@contextmanager
def screen_of(path=None, **arguments):
    arguments = EngineArguments(path and str(path), program=True, **arguments)
    with closing(
        open_screen(candidates_for(arguments, None, Settings()).program, arguments)
    ) as screen:
        yield screen


def responses(screen, *typed, script="e"):
    with screen.start(script) as session:
        return [session.seen, *(session.act(action, script) for action in typed)]
