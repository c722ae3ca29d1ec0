"""Gives each claim a log, and with `--proof-logs` saves it for the index."""

import json
import re
from collections import Counter

import pytest

LOG = pytest.StashKey()


class ProofLog:
    """What one test of a claim did: its method, its solver, lines to read and files to keep."""

    def __init__(self):
        self.method, self.solver, self.lines, self.files = "", "", [], {}

    def say(self, line):
        self.lines.append(line)

    def keep(self, name, text):
        self.files[name] = text


@pytest.fixture
def log(request):
    return request.node.stash.setdefault(LOG, ProofLog())


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    root = item.config.getoption("--proof-logs")
    if root and (call.when == "call" or not report.passed):
        folder = item.config.invocation_params.dir / root / item.path.stem
        folder.mkdir(parents=True, exist_ok=True)
        log = item.stash.get(LOG, ProofLog())
        record = {
            "test": item.name,
            "passed": report.passed,
            "sampled": bool(item.get_closest_marker("sampled")),
            # The index counts the records against this, so a lost worker cannot pass.
            "planned": Counter(each.path for each in item.session.items)[item.path],
            "line": item.location[1],
            "seconds": report.duration,
            "method": log.method,
            "solver": log.solver,
            "lines": [*log.lines, report.longreprtext],
        }
        (folder / (re.sub(r"\W", "_", item.name) + ".json")).write_text(json.dumps(record))
        for name, text in log.files.items():
            (folder / name).write_text(text)
    return report
