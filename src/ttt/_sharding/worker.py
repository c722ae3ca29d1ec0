"""Runs shards inside one pytest process, and packs each one's part for the controller."""

import base64
import json
import os
import shutil
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from ttt._errors import GaveUp
from ttt._report.as_json import to_json
from ttt._results import Result, Shard
from ttt._saved.results import parse_result
from ttt._sharding.merge import Part
from ttt._sharding.plan import Plan
from ttt._sharding.records import record_text
from ttt._sharding.shared import SharedAnswers
from ttt._verifying.side import SideRun
from ttt._verifying.watch import Watch


def scratch_folder(run_id: str) -> Path:
    return Path(tempfile.gettempdir()) / f"ttt-shards-{run_id}"


@contextmanager
def _shared_answers(run_id: str) -> Iterator[SharedAnswers]:
    """Workers on one machine meet in one folder. The last to leave removes it."""
    folder = scratch_folder(run_id)
    folder.mkdir(mode=0o700, exist_ok=True)
    if folder.stat().st_uid != os.getuid():
        raise GaveUp(f"{folder} belongs to another user. Run the shards again.")
    presence = Path(tempfile.mkdtemp(prefix="worker-", dir=folder))
    try:
        with closing(SharedAnswers(folder / "answers.sqlite")) as answers:
            yield answers
    finally:
        shutil.rmtree(presence, ignore_errors=True)
        if not any(folder.glob("worker-*")):
            shutil.rmtree(folder, ignore_errors=True)


class Worker:
    def __init__(self, plan: Plan, run_id: str, stack: ExitStack) -> None:
        self._plan = plan
        self._shared = stack.enter_context(_shared_answers(run_id))
        self._pools = (
            stack.enter_context(plan.engine.pool(0)),
            stack.enter_context(plan.engine.pool(1)),
        )

    def run(self, side: str, shard: Shard) -> Result:
        loaded, settings = self._plan.engine, self._plan.settings._replace(shard=shard)
        run = SideRun(
            loaded, side, settings, self._pools, Watch(lambda _: None, settings.max_memory)
        )
        judged = run.judge(self._shared.around)
        return Result(loaded.subject, loaded.game, {side: judged}, shard=shard, notes=loaded.notes)


def packed(result: Result) -> str:
    """JSON text: xdist drops a report that holds anything but the plainest values."""
    (side,) = result.sides.values()
    record = "" if side.strategy is None else "".join(record_text(result, side.strategy))
    squeezed = base64.b64encode(zlib.compress(record.encode(), 1)).decode()
    return json.dumps({"result": to_json(result), "record": squeezed})


def unpacked(name: str, text: str) -> Part:
    sent = json.loads(text)
    return Part(
        name,
        parse_result(sent["result"], name),
        lambda _: zlib.decompress(base64.b64decode(sent["record"])).decode(),
    )
