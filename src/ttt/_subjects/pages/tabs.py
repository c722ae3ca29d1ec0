"""Loads a page and clicks it: either quickly, or just as a person does."""

import base64
from abc import ABC, abstractmethod
from functools import cache

import msgspec
from playwright.async_api import CDPSession, Error, Page

from ttt._subjects.runtimes import RUNTIMES
from ttt._subjects.runtimes.pointer_messages import Command, Report, Setup

_BLANK = "about:blank"
_AGENT_FILES = ("clock", "work", "dice", "noise", "board", "canvas", "controls", "dialogs", "main")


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

    def __init__(self, page: Page, devtools: CDPSession) -> None:
        self.page = page
        self._devtools = devtools  # it costs much less than Playwright's own calls

    @abstractmethod
    async def load(self, address: str, page_load: PageLoad, keeps_storage: bool) -> Answer: ...

    @abstractmethod
    async def perform(self, command: Command) -> Answer: ...

    async def picture(self) -> bytes:
        shot = await self._devtools.send("Page.captureScreenshot")
        return base64.b64decode(shot["data"])

    async def _call(self, function: str, *arguments: object) -> Answer:
        call = {"expression": f"{function}(...{_as_json(arguments)})", "awaitPromise": True}
        result = (await self._devtools.send("Runtime.evaluate", call))["result"]
        if "value" not in result:
            raise Error(result.get("description", "no report came"))
        return msgspec.json.decode(result["value"], type=Answer)


class QuickTab(Tab):
    """Serves for run after run. Each gets a new frame, empty storage and imitated clicks."""

    async def set_up(self, stage: str) -> None:
        await self.page.goto(stage)
        await self.page.evaluate("source => { agent = source }", _agent())

    async def load(self, address: str, page_load: PageLoad, keeps_storage: bool) -> Answer:
        return await self._call("load", address, page_load, keeps_storage)

    async def perform(self, command: Command) -> Answer:
        return await self._call("perform", command)


class FaithfulTab(Tab):
    """Serves for one run, as the top page of a new profile, and is clicked with the real mouse."""

    async def load(self, address: str, page_load: PageLoad, keeps_storage: bool) -> Answer:
        script = f"window.tttPageLoad = {_as_json(page_load)};\n{_agent()}"
        if self.page.url != _BLANK:
            await self.page.goto(_BLANK)
        async with await self.page.add_init_script(f"if (window === top) {{ {script} }}"):
            await self.page.goto(address)
        return await self._call("tttAgent.report", page_load.command)

    async def perform(self, command: Command) -> Answer:
        aim = await self.page.evaluate(f"tttAgent.aim({_as_json(command)})")
        if aim.get("answers"):
            return Answer(answers=aim["answers"])
        if aim.get("point"):
            await self.page.mouse.click(*aim["point"])
            await self.page.mouse.move(0, 0)  # so that nothing shows as hovered
        return await self._call("tttAgent.report", command)


@cache
def _agent() -> str:
    """The agent's files share one scope, which the page cannot see."""
    folder = RUNTIMES / "javascript"
    files = [folder / "placeholders.js", folder / "rolls.js"]
    files += [folder / "page_host" / f"{name}.js" for name in _AGENT_FILES]
    source = "\n".join(file.read_text("utf-8") for file in files)
    return f"(() => {{ 'use strict';\n{source}\n}})();"


def _as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()
