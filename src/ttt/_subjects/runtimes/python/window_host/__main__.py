"""Imports the toolkits that its arguments name, and waits to be told which program to run."""

import sys
from contextlib import suppress
from importlib import import_module

from ttt._subjects.runtimes.python.chance import installing
from ttt._subjects.runtimes.python.chance.watcher import watcher
from ttt._subjects.runtimes.python.line import Line, discard_output
from ttt._subjects.runtimes.python.window_host.agent import Agent
from ttt._subjects.workspace.inside import entering

line = Line()
discard_output()
module = import_module(f"{__package__}.for_{sys.argv[1]}")
if "pygame" in sys.argv:  # a tkinter program may use it for sound
    with suppress(ImportError):
        import_module(f"{__package__}.pygame_sound").install()
entering.enter()
toolkit = module.Driver()
installing.install()
watcher.may_read_the_clock = True
agent = Agent(line, toolkit)
toolkit.install(agent)
agent.run()
