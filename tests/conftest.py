import os

import pytest

from tests import workspaces

# Coverage doubles the cost of a child process. So it follows only the children of these files,
# which test the code that runs there.
TESTS_OF_CHILDREN = {
    "test_bad_input.py",
    "test_cases.py",
    "test_class.py",
    "test_hidden_state.py",
    "test_loading.py",
    "test_play.py",
    "test_programs_running.py",
    "test_randomness.py",
    "test_screens_windows.py",
    "test_shards.py",
    "test_watching.py",
    "test_workspace.py",
}
COVERAGE_VARIABLE = "COVERAGE_PROCESS_CONFIG"  # set by coverage's `patch = subprocess`
COVERAGE_SETTINGS = os.environ.get(COVERAGE_VARIABLE)


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    os.environ.pop(COVERAGE_VARIABLE, None)
    if COVERAGE_SETTINGS and item.path.name in TESTS_OF_CHILDREN:
        os.environ[COVERAGE_VARIABLE] = COVERAGE_SETTINGS


@pytest.fixture(autouse=True)
def _few_processes(request, monkeypatch):
    """Most tests need no search for hidden state, which takes a dozen processes a side."""
    if "thorough" not in request.fixturenames and request.node.path.name != "test_cases.py":
        monkeypatch.setattr("ttt._verifying.hidden_state._Asker.look_for_hidden_state", lambda _: 0)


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


@pytest.fixture
def thorough():
    """A test that asks for this gets the whole search for hidden state."""
