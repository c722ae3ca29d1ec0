"""Speaks to the node host directly, so that a test can ask a few boards and see the replies."""

import textwrap
from contextlib import contextmanager

from tests.support import need_program
from ttt._model.game import Game
from ttt._subjects.runtimes import protocol
from ttt._subjects.runtimes.javascript.launching import node_host
from ttt._processes.process import Process
from ttt._model.choices import RollTree

NODE_FLAGS = []
BOARDS = ["X........", "....X....", "X...O...X", "XO..X....", "X........"]


class Host:
    def __init__(self, process):
        self.process, self.lines = process, []

    def next_line(self):
        if not self.lines:
            self.lines = self.process.receive(120)
        return self.lines.pop(0)

    def request(self, message, decode):
        self.process.send(protocol.encode(message))
        return decode(self.next_line())

    def ask(self, board="X........", script="e", function="move", **more):
        call = protocol.Call(function, board, [{"known": "board"}, "O"], script, **more)
        return self.request(protocol.Calls([call]), protocol.decode_reply)

    def play(self, function="move"):
        return [self.ask(board, function=function) for board in BOARDS]

    def every_run(self, board, function):
        tree, replies = RollTree(), []
        while branches := tree.take(1):
            replies.append(self.ask(board, branches[0].script, function))
            assert branches[0].fits(replies[-1].widths)
            tree.grow(branches[0], replies[-1].widths)
        return replies

    def changes(self):
        return self.request(protocol.ListChanges(), protocol.decode_changes)


@contextmanager
def hosting(folder, code, name="engine.js", max_reruns=10_000, **load):
    need_program("node")
    path = folder / name
    path.write_text(textwrap.dedent(code), encoding="utf-8")
    node, *arguments = node_host(path)
    command = [node, *NODE_FLAGS, *arguments]
    process = Process(command, own_pipes=True, max_line=2**24, cwd=folder, env={})
    try:
        host = Host(process)
        host.next_line()
        request = protocol.Load("file", Game(3, 3, 3), {}, max_reruns, str(path), **load)
        host.loaded = host.request(request, protocol.decode_loaded)
        yield host
    finally:
        process.close()


def steering(replies):
    """All that may have decided a value, as far as these replies tell."""
    causes = set()
    for reply in replies:
        assert not reply.error, reply.error
        causes |= {reply.source, reply.remembered, reply.unset}
        for variation in reply.variations:
            if variation.outcome.value != reply.value:
                causes |= {variation.source, variation.remembered, variation.unset}
    return causes - {""}
