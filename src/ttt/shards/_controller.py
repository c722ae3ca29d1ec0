"""The pytest side of a sharded run. It passes only if every planned shard reported."""

import re
import shutil
import uuid
from pathlib import Path
from typing import Any

import pytest

from ttt._formats.folder import claim_folder
from ttt._model.errors import TttError
from ttt._model.text import printable
from ttt._processes.system import remove_if_ttt_is_killed
from ttt._report.folder import save
from ttt._report.summary import summary
from ttt._verifying.merge import merge
from ttt._verifying.parts import Part
from ttt.shards import parts
from ttt.shards._plan import Plan, plan_for
from ttt.shards._shared_answers import scratch_folder
from ttt.shards._worker import unpacked

PLAN = pytest.StashKey[Plan]()
RUN_ID = pytest.StashKey[str]()
PROPERTY = "ttt-shard"  # the name under which a test's report carries its shard's part


def register(config: pytest.Config) -> None:
    """Work out the plan, in the controller or in one of xdist's workers."""
    if PLAN in config.stash or config.getoption("help", False):
        return
    try:
        if "ttt.shards.parts" in config.args:
            parts.register(config)
        elif hasattr(config, "workerinput"):
            _register_worker(config, config.workerinput)
        else:
            config.pluginmanager.register(_Controller(config))
    except TttError as error:
        raise pytest.UsageError(f"ttt: {printable(str(error))}") from None


def _register_worker(config: pytest.Config, from_controller: dict[str, Any]) -> None:
    here = config.invocation_params.dir
    folder = Path(from_controller.get("ttt_folder", here))
    # On another machine the controller's folder may not exist.
    config.stash[PLAN] = plan_for(config, folder if folder.is_dir() else here)
    config.stash[RUN_ID] = from_controller.get("ttt_run", from_controller["testrunuid"])


class _Controller:
    def __init__(self, config: pytest.Config) -> None:
        here = config.invocation_params.dir
        self._config = config
        self._out = here / config.option.ttt_out if config.option.ttt_out else None
        self._parts: dict[str, Part] = {}
        self._summary = ""
        if self._out:
            claim_folder(self._out)
        config.stash[PLAN] = plan_for(config, here)
        config.stash[RUN_ID] = uuid.uuid4().hex
        remove_if_ttt_is_killed(scratch_folder(config.stash[RUN_ID]))

    @pytest.hookimpl(optionalhook=True)
    def pytest_configure_node(self, node: Any) -> None:
        node.workerinput["ttt_folder"] = str(self._config.invocation_params.dir)
        node.workerinput["ttt_run"] = self._config.stash[RUN_ID]

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        sent = dict(report.user_properties).get(PROPERTY)
        # Records are large, and of no use in a JUnit file.
        report.user_properties = [
            (name, value) for name, value in report.user_properties if name != PROPERTY
        ]
        if report.when == "call" and isinstance(sent, str):
            shard_id = re.findall(r"\[(.*?)\]", report.nodeid)[-1]
            self._parts[shard_id] = unpacked(shard_id, sent)

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        shutil.rmtree(scratch_folder(self._config.stash[RUN_ID]), ignore_errors=True)
        if self._config.option.collectonly or session.exitstatus == pytest.ExitCode.INTERRUPTED:
            return
        try:
            proved = self._conclude()
        except TttError as error:
            proved = False
            self._summary = f"INCONCLUSIVE  {printable(str(error))}"
        if not proved and session.exitstatus == pytest.ExitCode.OK:
            session.exitstatus = pytest.ExitCode.TESTS_FAILED

    def _conclude(self) -> bool:
        """Merge the parts, and tell whether they make a proof."""
        plan = self._config.stash[PLAN]
        missing = [name for name in plan.shards if name not in self._parts]
        if missing:
            self._summary = f"INCOMPLETE  These shards did not report: {', '.join(missing)}\n\n"
        if not self._parts:
            return False
        result = merge([self._parts[name] for name in sorted(self._parts)], plan.sides)
        if result.label.fingerprint != plan.engine.label.fingerprint:
            raise TttError("The workers ran another engine than the one here. Copy it to them.")
        self._summary += summary(result)
        if self._out:
            save(self._out, result)
            self._summary += f"\nSaved. Open {printable(str(self._out / 'report.html'))}"
        return result.verdict == "proved" and not missing

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        if self._summary:
            terminalreporter.section("ttt")
            terminalreporter.write_line(self._summary.strip())
