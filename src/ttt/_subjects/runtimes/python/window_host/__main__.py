"""Imports the toolkit that its argument names, and waits to be told which program to run."""

import sys
from importlib import import_module

from ttt._subjects.runtimes.python.chance import installing
from ttt._subjects.runtimes.python.chance.watcher import watcher
from ttt._subjects.runtimes.python.line import Line, discard_output
from ttt._subjects.runtimes.python.window_host.agent import Agent
from ttt._subjects.workspace.inside import entering

line = Line()
discard_output()
toolkit = import_module(f"{__package__}.for_{sys.argv[1]}").Driver()
entering.enter()
installing.install()
watcher.may_read_the_clock = True
line.send(b"ready")
Agent(line, toolkit).run()
