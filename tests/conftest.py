import pytest


@pytest.fixture(autouse=True)
def _few_processes(request, monkeypatch):
    """Most tests need no search for hidden state, which takes a dozen processes a side."""
    if "thorough" not in request.fixturenames and request.node.path.name != "test_cases.py":
        monkeypatch.setattr("ttt._verifying.hidden_state._Asker.look_for_hidden_state", lambda _: 0)


@pytest.fixture
def thorough():
    """A test that asks for this gets the whole search for hidden state."""
