"""The pytest side of a sharded run. It passes only if every planned shard reported."""

import shutil
import uuid
from pathlib import Path
from typing import Any

import pytest

from ttt._formats.folder import claim_folder
from ttt._model.errors import TttError
from ttt._model.text import printable
from ttt._report.folder import save
from ttt._report.summary import summary
from ttt._verifying.merge import merge
from ttt._verifying.parts import Part
from ttt.shards._plan import Plan, plan_for
from ttt.shards._worker import scratch_folder, unpacked

PLAN, RUN_ID = pytest.StashKey[Plan](), pytest.StashKey[str]()
PROPERTY = "ttt-shard"


def register(config: pytest.Config) -> None:
    if PLAN in config.stash or config.getoption("help", False):
        return
    sent = getattr(config, "workerinput", None)
    here = config.invocation_params.dir
    folder = Path(sent.get("ttt_folder", here)) if sent else here
    out = None if sent or not config.option.ttt_out else here / config.option.ttt_out
    try:
        if out:
            claim_folder(out)
        # On another machine the controller's folder may not exist.
        config.stash[PLAN] = plan_for(config, folder if folder.is_dir() else here)
    except TttError as error:
        raise pytest.UsageError(f"ttt: {printable(str(error))}") from None
    config.stash[RUN_ID] = sent.get("ttt_run", sent["testrunuid"]) if sent else uuid.uuid4().hex
    if not sent:
        config.pluginmanager.register(_Controller(config, out))


class _Controller:
    def __init__(self, config: pytest.Config, out: Path | None) -> None:
        self._config, self._out = config, out
        self._parts: dict[str, Part] = {}
        self._verdict = ""

    @pytest.hookimpl(optionalhook=True)
    def pytest_configure_node(self, node: Any) -> None:
        node.workerinput["ttt_folder"] = str(self._config.invocation_params.dir)
        node.workerinput["ttt_run"] = self._config.stash[RUN_ID]

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        sent = dict(report.user_properties).get(PROPERTY)
        # Records are large, and of no use in a JUnit file.
        report.user_properties = [pair for pair in report.user_properties if pair[0] != PROPERTY]
        if report.when == "call" and isinstance(sent, str):
            name = report.nodeid.rpartition("[")[2].partition("]")[0]
            self._parts[name] = unpacked(name, sent)

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        shutil.rmtree(scratch_folder(self._config.stash[RUN_ID]), ignore_errors=True)
        if self._config.option.collectonly or session.exitstatus == pytest.ExitCode.INTERRUPTED:
            return
        try:
            proved = self._conclude()
        except TttError as error:
            proved, self._verdict = False, f"INCONCLUSIVE  {printable(str(error))}"
        if not proved and session.exitstatus == pytest.ExitCode.OK:
            session.exitstatus = pytest.ExitCode.TESTS_FAILED

    def _conclude(self) -> bool:
        plan = self._config.stash[PLAN]
        missing = [name for name in plan.shards if name not in self._parts]
        if missing:
            self._verdict = f"INCOMPLETE  These shards did not report: {', '.join(missing)}\n\n"
        if not self._parts:
            return False
        result = merge([self._parts[name] for name in sorted(self._parts)], plan.sides)
        if result.label.fingerprint != plan.engine.label.fingerprint:
            raise TttError("The workers ran another engine than the one here. Copy it to them.")
        self._verdict += summary(result)
        if self._out:
            save(self._out, [result])
            self._verdict += f"\nSaved. Open {printable(str(self._out / 'report.html'))}"
        return result.verdict == "proved" and not missing

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        if self._verdict:
            terminalreporter.section("ttt")
            terminalreporter.write_line(self._verdict.strip())
