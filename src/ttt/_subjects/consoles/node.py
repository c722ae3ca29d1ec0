"""Prepares a console program for node."""

from pathlib import Path

from ttt._subjects.consoles.terminal import Launch
from ttt._subjects.runtimes import RUNTIMES
from ttt._subjects.runtimes.javascript.launching import node_host, preload_environment


def of_node(entry: Path, most_branches: int) -> Launch:
    preloads = ("--require", str(RUNTIMES / "javascript" / "console_host.cjs"))
    environment = preload_environment(entry) | {"TTT_MOST_BRANCHES": str(most_branches)}
    environment["NODE_EXTRA_CA_CERTS"] = ""  # to read them would triple the time of each start
    return Launch([node_host()[0], "--no-warnings", *preloads, str(entry)], environment)
