"""Helpers for the tests of pages and windows."""

import os
import threading
from contextlib import closing, contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from unittest import mock

from tests.support import ROOT, SAMPLES, need_program
from ttt._model.arguments import EngineArguments
from ttt._subjects.pages import open_page
from ttt._subjects.windows import open_window
from ttt._subjects.workspace.workspaces import Workspaces

PROGRAMS = ROOT / "examples" / "programs"
STYLES = SAMPLES / "screens"
SYMBOLS = {"free": ".", "mine": "m", "theirs": "t"}


def page(target, **arguments):
    need_program("chromium", "chromium-browser")
    return closing(open_page(str(target), EngineArguments(**arguments)))


def window(path, **arguments):
    if "tkinter" in path.read_text("utf-8"):
        need_program("Xvfb")
    workspaces = Workspaces(path.parent, "python", [path])
    with mock.patch.dict(os.environ):
        os.environ.pop("COVERAGE_PROCESS_CONFIG", None)  # it would slow the forks, which save none
        return closing(open_window(path, workspaces, EngineArguments(**arguments)))


def without_forks():
    """Each run of a window is then a new process, as on Windows, and coverage can follow it."""
    return mock.patch("ttt._subjects.host_process.CAN_FORK", False)


def arrive(screen, menu=(), keypad=None, faithful=False):
    session = screen.start("e", keypad, faithful)
    for words in menu:
        session.act(words, "e")
    return session


def keypad_at(screen, menu=()):
    (keypad,) = screen.keypads(partial(arrive, screen, menu))
    return keypad


def play(screen, keypad, cells, menu=(), script="e", faithful=False):
    """What was seen after the last of these moves."""
    with arrive(screen, menu, keypad, faithful) as session:
        for cell in cells:
            session.act(keypad[cell][0], script)
        return session.seen


def board(seen):
    return "".join(SYMBOLS[place] for place in seen.shown[-1])


def choices(screen, menu=()):
    with arrive(screen, menu) as session:
        return [choice.action for choice in session.choices()]


@contextmanager
def serving(folder):
    """A server on loopback, as a user's own would be. Gives its address and the paths asked for."""
    asked = []

    class Handler(SimpleHTTPRequestHandler):
        def log_request(self, *_):
            asked.append(self.path)

        def log_error(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}", asked
        finally:
            server.shutdown()
