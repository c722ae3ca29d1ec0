"""Gives each claim a log, and collects every claim's verdict for the index."""

import pytest


class ProofLog:
    """What one claim did: its method, its solver, lines to read and files to keep."""

    def __init__(self):
        self.method, self.solver, self.lines, self.files = "", "", [], {}

    def say(self, line):
        self.lines.append(line)

    def keep(self, name, text):
        self.files[name] = text


@pytest.fixture
def log():
    return ProofLog()
