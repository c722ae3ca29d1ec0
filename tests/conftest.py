import os

import pytest

from tests import workspaces

COVERAGE_VARIABLE = "COVERAGE_PROCESS_CONFIG"  # set by coverage's `patch = subprocess`
COVERAGE_SETTINGS = os.environ.get(COVERAGE_VARIABLE)


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    """Coverage doubles the cost of a child process, so it follows only where a test asks."""
    os.environ.pop(COVERAGE_VARIABLE, None)
    if COVERAGE_SETTINGS and item.get_closest_marker("covers_children"):
        os.environ[COVERAGE_VARIABLE] = COVERAGE_SETTINGS


@pytest.fixture
def writable(tmp_path, monkeypatch):
    """For an engine that tells the test something through a file: its writes there are real."""
    others = os.environ.get("TTT_WRITABLE", "")
    monkeypatch.setenv("TTT_WRITABLE", f"{tmp_path}{os.pathsep}{others}")


@pytest.fixture
def overlays():
    workspaces.require_overlays()


@pytest.fixture
def copies(monkeypatch, tmp_path_factory):
    workspaces.forbid_overlays(monkeypatch, tmp_path_factory.mktemp("bin"))


@pytest.fixture(params=["overlays", "copies"])
def each_workspace(request):
    request.getfixturevalue(request.param)
