import pytest


@pytest.fixture(autouse=True)
def _short_soak(request, monkeypatch):
    """Asking over and over matters only to the tests of hidden state, and it takes time."""
    if "hidden_state" not in request.node.path.name:
        monkeypatch.setattr("ttt._verifying.hidden_state._SOAK_SECONDS", 0)
