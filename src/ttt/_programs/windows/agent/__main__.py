"""Imports a toolkit, and waits to be told which program to run. On Linux it is forked for each run.

Its arguments are the toolkit's name, and the port on which ttt listens.
"""

import os
import sys
from importlib import import_module

from ttt._programs.windows.agent.agent import Agent
from ttt._programs.windows.agent.dice import Dice
from ttt._programs.windows.agent.line import LineToTtt
from ttt._programs.windows.messages import Fork, Launch, Perform
from ttt._running.workspace.inside import entering


def main(toolkit_name: str, port: int) -> None:
    toolkit = import_module(f"ttt._programs.windows.agent.for_{toolkit_name}").Driver()
    line = LineToTtt(port)
    while isinstance(request := line.receive(), Fork):
        line.fork(request, is_safe=True)
    start = line.receive()
    assert isinstance(request, Launch)
    assert isinstance(start, Perform)
    os.environ.setdefault("XAUTHORITY", os.path.expanduser("~/.Xauthority"))
    os.environ[entering.VARIABLE] = request.entrance
    entering.enter()
    dice = Dice()
    dice.install()
    Agent(line, toolkit, dice, request).run(start.command)


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
