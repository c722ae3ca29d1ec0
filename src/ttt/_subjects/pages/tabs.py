"""Loads a page and clicks it: either quickly, or just as a person does."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cache

import msgspec
from playwright.sync_api import Error, Page, Request

from ttt._subjects.runtimes import RUNTIMES
from ttt._subjects.runtimes.pointer_messages import Command, Report, Setup

_AGENT_FILES = ("clock", "work", "dice", "board", "canvas", "controls", "dialogs", "main")


class PageLoad(msgspec.Struct, rename="camel"):
    """What the agent must know before the page's own code runs."""

    setup: Setup
    command: Command
    answers: dict[str, str]  # for dialogs, by their words
    serves_files: bool


class Answer(msgspec.Struct):
    report: Report | None = None
    leaving_for: str = ""  # the address that the page wants to go to
    answers: dict[str, str] = {}  # instead of a report: start again, with these answers ready


class Tab(ABC):
    """Its methods must run in the browser's thread."""

    def __init__(self, page: Page) -> None:
        self.page = page

    @abstractmethod
    def load(self, address: str, page_load: PageLoad, keeps_storage: bool) -> Answer: ...

    @abstractmethod
    def perform(self, command: Command) -> Answer: ...


class QuickTab(Tab):
    """Serves for every run. Each gets a new frame, empty storage and imitated clicks."""

    def __init__(self, page: Page, stage: str) -> None:
        super().__init__(page)
        page.goto(stage)
        page.evaluate("source => { agent = source }", _agent())
        self._devtools = page.context.new_cdp_session(page)

    def load(self, address: str, page_load: PageLoad, keeps_storage: bool) -> Answer:
        return self._call("load", address, page_load, keeps_storage)

    def perform(self, command: Command) -> Answer:
        return self._call("perform", command)

    def _call(self, function: str, *arguments: object) -> Answer:
        call = {"expression": f"{function}(...{_as_json(arguments)})", "awaitPromise": True}
        result = self._devtools.send("Runtime.evaluate", call)["result"]
        if "value" not in result:
            raise Error(result.get("description", "no report came"))
        return msgspec.json.decode(result["value"], type=Answer)


class FaithfulTab(Tab):
    """Serves for one run, as the top page of a new profile, and is clicked with the real mouse."""

    def __init__(self, page: Page, note_script: Callable[[str], None]) -> None:
        super().__init__(page)

        def note_request(request: Request) -> None:
            if request.resource_type == "script":
                note_script(request.url)

        page.on("request", note_request)

    def load(self, address: str, page_load: PageLoad, keeps_storage: bool) -> Answer:
        script = f"window.tttPageLoad = {_as_json(page_load)};\n{_agent()}"
        self.page.goto("about:blank")
        with self.page.add_init_script(f"if (window === top) {{ {script} }}"):
            self.page.goto(address)
        return self._report(page_load.command)

    def perform(self, command: Command) -> Answer:
        aim = self.page.evaluate(f"tttAgent.aim({_as_json(command)})")
        if aim.get("answers"):
            return Answer(answers=aim["answers"])
        if aim.get("point"):
            self.page.mouse.click(*aim["point"])
            self.page.mouse.move(0, 0)  # so that nothing shows as hovered
        return self._report(command)

    def _report(self, command: Command) -> Answer:
        text = self.page.evaluate(f"tttAgent.report({_as_json(command)})")
        return msgspec.json.decode(text, type=Answer)


@cache
def _agent() -> str:
    """The agent's files share one scope, which the page cannot see."""
    folder = RUNTIMES / "javascript"
    files = [folder / "rolls.js", folder / "scripts.js"]
    files += [folder / "page_host" / f"{name}.js" for name in _AGENT_FILES]
    source = "\n".join(file.read_text("utf-8") for file in files)
    return f"(() => {{ 'use strict';\n{source}\n}})();"


def _as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()
