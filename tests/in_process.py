"""Runs a command inside the test's own process."""

import sys

from ttt import _cli


def in_process(capsys, monkeypatch, *arguments):
    """The exit code, stdout and stderr of a command, without the cost of starting Python."""
    monkeypatch.setattr(sys, "argv", ["ttt", *map(str, arguments)])
    code = _cli._run()
    return code, *capsys.readouterr()
