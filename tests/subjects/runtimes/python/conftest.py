import pytest

from tests.subjects.runtimes.hosts import hosting, python_engine


@pytest.fixture(scope="module")
def engine(tmp_path_factory):
    """Loads a `move` with the given body, into a host that the tests of one file share."""
    with hosting(tmp_path_factory.mktemp("host"), python_engine("")) as host:

        def loaded(body, top=""):
            assert not host.reload(python_engine(body, f"random.seed()\n{top}")).error
            return host

        yield loaded
