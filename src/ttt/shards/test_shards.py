"""One test for each side and each first move of the opponent."""

from collections.abc import Iterator
from contextlib import ExitStack

import pytest

from ttt._model.errors import TttError
from ttt._model.results import Shard
from ttt._model.text import printable
from ttt._report.summary import summary
from ttt.shards import _controller
from ttt.shards._worker import Worker, packed


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    if _controller.PLAN not in metafunc.config.stash:  # no controller would compare with the plan
        raise pytest.UsageError("ttt: run the shards as pytest --pyargs ttt.shards")
    shards = metafunc.config.stash[_controller.PLAN].shards
    metafunc.parametrize(("side", "shard"), shards.values(), ids=list(shards))


@pytest.fixture(scope="session")
def _worker(pytestconfig: pytest.Config) -> Iterator[Worker]:
    with ExitStack() as stack:
        yield Worker(
            pytestconfig.stash[_controller.PLAN], pytestconfig.stash[_controller.RUN_ID], stack
        )


def test_shard(side: str, shard: Shard, request: pytest.FixtureRequest) -> None:
    try:
        result = request.getfixturevalue("_worker").run(side, shard)
    except TttError as error:
        raise pytest.fail.Exception(printable(str(error)), pytrace=False) from None
    request.node.user_properties.append((_controller.PROPERTY, packed(result)))
    if result.verdict != "partial":
        pytest.fail(summary(result), pytrace=False)
