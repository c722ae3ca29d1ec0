"""Runs shards inside one pytest process, and packs each one's part for the controller."""

import base64
import json
import zlib
from contextlib import ExitStack, chdir

from ttt._formats.result.reading import parse_result
from ttt._formats.result.writing import to_json
from ttt._formats.shard import record_text
from ttt._model.results import Result, Shard
from ttt._processes.memory import memory_limit
from ttt._processes.watch import Watch
from ttt._run import open_claims
from ttt._subjects.functions.player import open_function
from ttt._verifying.parts import Part
from ttt._verifying.rules import NO_PROGRAM, rules_not_tried
from ttt._verifying.run import blank_result
from ttt._verifying.side import first_evidence, judge_side
from ttt._verifying.side_run import SideRun
from ttt.shards._plan import Plan
from ttt.shards._shared_answers import sharing_answers


class Worker:
    """Keeps the engine's processes from one shard to the next. `stack` ends them."""

    def __init__(self, plan: Plan, run_id: str, stack: ExitStack) -> None:
        self._plan = plan
        stack.enter_context(memory_limit(plan.settings.max_memory))
        self._share_answers = stack.enter_context(sharing_answers(run_id))
        self._watch = Watch(lambda _: None, plan.settings.max_memory)
        subject = stack.enter_context(open_function(plan.engine, plan.settings, self._watch))
        with chdir(plan.folder):
            opening = open_claims(plan.settings, subject.game, plan.engine.launch.timeout)
            self._subject = subject._replace(claims=stack.enter_context(opening))

    def run(self, side: str, shard: Shard) -> Result:
        subject, settings = self._subject, self._plan.settings._replace(shard=shard)
        (player,) = [player for player in subject.players if player.side == side]
        run = SideRun(subject, player, settings, self._watch, self._share_answers)
        sides = {side: judge_side(run, first_evidence(run))}
        blank = blank_result(subject.label, subject.game, settings)
        return blank._replace(sides=sides, notes=subject.notes, claims=rules_not_tried(NO_PROGRAM))


def packed(result: Result) -> str:
    """JSON text: xdist drops a report that holds anything but the plainest values."""
    (side,) = result.sides.values()
    record = "" if side.strategy is None else "".join(record_text(result, side.strategy))
    compressed = base64.b64encode(zlib.compress(record.encode(), 1)).decode()
    return json.dumps({"result": to_json(result), "record": compressed})


def unpacked(name: str, text: str) -> Part:
    sent = json.loads(text)
    return Part(
        name,
        parse_result(sent["result"], name),
        lambda _: zlib.decompress(base64.b64decode(sent["record"])).decode(),
    )
