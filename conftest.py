"""Settings shared by `tests/` and `proofs/`."""

import os

import pytest
from hypothesis import HealthCheck, settings

# tox strips the environment, so what makes a run repeatable is set here.
settings.register_profile(
    "ttt", deadline=None, database=None, derandomize=True, suppress_health_check=list(HealthCheck)
)
settings.load_profile("ttt")
# No test uses the network, and node would read all these certificates each time that it starts.
os.environ.pop("NODE_EXTRA_CA_CERTS", None)
COVERAGE_VARIABLE = "COVERAGE_PROCESS_CONFIG"  # set by coverage's `patch = subprocess`
COVERAGE_SETTINGS = os.environ.get(COVERAGE_VARIABLE)


def pytest_addoption(parser):
    parser.addoption("--full", action="store_true", help="also run what is marked `full`")
    parser.addoption("--proof-logs", metavar="DIR", help="save what each claim in proofs/ did")


def pytest_collection_modifyitems(config, items):
    # An old pytest loads this file too late for its options, when it runs ttt.shards from .tox/.
    if not config.getoption("full", default=False):
        long = {item for item in items if item.get_closest_marker("full")}
        items[:] = [item for item in items if item not in long]
        for item in items:  # a claim of which a part was left out is not proved
            if any(item.path == each.path for each in long):
                item.add_marker("sampled")


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    """Coverage doubles the cost of a child process, so it follows only where a test asks."""
    os.environ.pop(COVERAGE_VARIABLE, None)
    if COVERAGE_SETTINGS and item.get_closest_marker("covers_children"):
        os.environ[COVERAGE_VARIABLE] = COVERAGE_SETTINGS


@pytest.fixture
def workdir(tmp_path, monkeypatch):
    """An empty current folder."""
    monkeypatch.chdir(tmp_path)
    return tmp_path
