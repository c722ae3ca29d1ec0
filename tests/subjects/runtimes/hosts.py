"""Speaks to a function's host directly, so that a test can make single calls."""

import textwrap
from collections import Counter
from contextlib import contextmanager
from fractions import Fraction

from tests.support import need_program
from ttt._model.choices import RollTree
from ttt._model.game import Game
from ttt._subjects.functions.child import Child, Launch
from ttt._subjects.functions.hosts import PYTHON_HOST
from ttt._subjects.runtimes import protocol
from ttt._subjects.runtimes.javascript.launching import node_host
from ttt._subjects.workspace.workspaces import Workspaces

BOARD = "XOX.O.X.."  # its free cells are 3, 5, 7 and 8
_PATIENCE_SECONDS = 30  # for a host to end by itself, and save its coverage


class Host:
    def __init__(self, child):
        self._child = child
        self.loaded = child.loaded()

    def _request(self, message):
        (heard,) = self._child.exchange(1, lambda _: message, 120)
        assert isinstance(heard, bytes), self._child.output
        return heard

    def reload(self, source):
        return protocol.decode_loaded(self._request(protocol.Reload(source)))

    def ask(self, script="e", board=BOARD, **how):
        return protocol.decode_reply(self._request(protocol.Ask("O", [board], [script], **how)))

    def every_run(self, board=BOARD, **how):
        """Up to the first that is capped."""
        tree, replies = RollTree(), []
        while branches := tree.take(1):
            replies.append(reply := self.ask(branches[0].script, board, **how))
            assert branches[0].fits(reply.widths)
            if reply.capped:
                break
            tree.grow(branches[0], reply.widths)
        return replies


@contextmanager
def hosting(folder, code, name="engine.py", node_flags=(), max_reruns=1000, **load):
    """A host that has loaded `code`, and calls its `move` unless it is told to `describe` it."""
    path = folder / name
    path.write_text(textwrap.dedent(code), encoding="utf-8")
    command, language = PYTHON_HOST, "python"
    if name.endswith("js"):
        need_program("node")
        node, *arguments = node_host(path)
        command, language = [node, *node_flags, *arguments], "javascript"
    if not load.get("describe"):
        load.setdefault("function", "move")
    kind = "module" if "module" in load else "file"
    request = protocol.Load(kind, Game(), {}, max_reruns, str(path), **load)
    child = Child(Launch(name, command, 120, Workspaces(folder, language, [path]), request), 0)
    try:
        yield Host(child)
    finally:
        child.close(_PATIENCE_SECONDS)


IMPORTS = "import collections, datetime, itertools, json, logging, math, os, random, sys, time"


def python_engine(body, top=""):
    """It plays 3, unless `body` returns."""
    indented = textwrap.indent(f"{body}\nreturn 3", "    ")
    return f"{IMPORTS}\n{top}\ndef move(board, player):\n{indented}\n"


def calling(function):
    """The arguments of `ask` that have a JavaScript host call another function than `move`."""
    return {"probe": f"const move = (board) => engine.{function}(board);"}


def chances_in(replies):
    chances = Counter()
    for reply in replies:
        assert (reply.error, reply.source, reply.capped) == ("", "", False)
        chances[reply.value] += Fraction(*map(int, reply.chance))
    assert sum(chances.values()) == 1
    return chances
