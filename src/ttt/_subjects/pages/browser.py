"""Starts a browser that is installed already, and makes sure that it ends."""

import asyncio
import os
import re
import shutil
import sys
import time
from collections.abc import Coroutine
from concurrent.futures import CancelledError, wait
from contextlib import ExitStack, suppress
from threading import Lock, Thread
from typing import Any, TypeVar

from playwright.async_api import Browser as Chromium
from playwright.async_api import Error, Page, Playwright, async_playwright

from ttt._model.closable import Closable
from ttt._model.errors import BadInput, GaveUp, Hung
from ttt._processes import memory
from ttt._processes.process_tree import WAKE_SECONDS
from ttt._processes.system import ProcessGroup
from ttt._processes.temporary import temporary_folder
from ttt._subjects.pages.tabs import Tab

Result = TypeVar("Result")

_PROGRAMS = ("chromium", "chromium-browser", "google-chrome", "microsoft-edge")
_CHANNELS = ("chrome", "msedge", None)  # where Playwright looks; None is its own download
_ARGUMENTS = (
    "--disable-gpu",
    "--disable-quic",
    # Each game compiles the page's code anew. The costliest compiler pays only in a long search.
    "--js-flags=--invocation-count-for-turbofan=1000000",
    # The first three start processes for each new tab. This list replaces Playwright's own.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess,"
    "DestroyProfileOnBrowserClose,"
    "HttpsUpgrades,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PaintHolding",
)
# WebRTC's UDP would pass the proxy by. Chromium's builds know this switch by one name or the other.
_NO_UDP = (
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
)
_FOLDER_VARIABLES = ("XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME")  # or it writes in HOME
_NO_SANDBOX = "TTT_NO_BROWSER_SANDBOX"
_SANDBOX_FAILED = re.compile(
    "sandboxing failed|No usable sandbox|move to new namespace|SUID sandbox"
)
_SECONDS_TO_START = 120
_CRASHED = "The page's tab crashed in the browser. It may have run out of memory."


class Browser(Closable):
    """Playwright runs in a thread of its own, so that Ctrl-C and time-outs work.

    Any other thread may hand it work, and the tabs then work side by side.
    """

    def __init__(self, proxy: str | None) -> None:
        self._proxy = proxy
        self._group = ProcessGroup()
        self._owned = ExitStack()
        self._folder = self._owned.enter_context(temporary_folder())
        self._why_stopped: GaveUp | None = None
        self._playwright: Playwright | None = None
        self._chromium: Chromium | None = None
        self._closing = Lock()
        self.is_closed = False
        self.idle_tabs: list[Tab] = []  # quick ones, each waiting for another run
        self._loop = asyncio.new_event_loop()
        self._thread = Thread(target=self._loop.run_forever, name="ttt browser", daemon=True)
        self._thread.start()
        with self.closed_on_error():
            self.do(self._start(), _SECONDS_TO_START)

    def do(self, work: Coroutine[Any, Any, Result], timeout: float) -> Result:
        """All use of a tab goes through here. After GaveUp the browser is closed."""
        with self._closing:
            if self.is_closed:
                work.close()
                raise self._why_stopped or GaveUp("The browser was closed.")
            future = asyncio.run_coroutine_threadsafe(work, self._loop)
        deadline = time.monotonic() + timeout
        while not wait([future], WAKE_SECONDS).done:
            if time.monotonic() > deadline or self._why_stopped:
                raise self._give_up(Hung(f"The page was still busy after {timeout:g} s."))
        try:
            return future.result()
        except (Error, CancelledError) as error:
            cause = str(error).partition("\n")[0]
            raise self._give_up(GaveUp(f"The browser failed: {cause}")) from None

    async def new_tab(self) -> Page:
        """With storage and a process of its own."""
        assert self._chromium
        tab = await self._chromium.new_page(
            viewport={"width": 1100, "height": 850}, bypass_csp=True
        )
        tab.set_default_timeout(0)
        tab.on("crash", lambda _: self._stop_for(GaveUp(_CRASHED)))
        return tab

    def close(self) -> None:
        with self._closing:
            if self.is_closed:
                return
            self.is_closed = True
            self._group.close()  # first, since a tab may be stuck
            with self._owned:
                asyncio.run_coroutine_threadsafe(self._stop(), self._loop).result()
                self._loop.call_soon_threadsafe(self._loop.stop)
                self._thread.join()
                self._loop.close()

    def _give_up(self, why: GaveUp) -> GaveUp:
        """Every thread that is waiting for a tab gets the first reason."""
        self._why_stopped = self._why_stopped or why
        self.close()
        return self._why_stopped

    async def _start(self) -> None:
        self._playwright = await async_playwright().start()
        self._chromium = await self._launch(self._playwright)
        session = await self._chromium.new_browser_cdp_session()
        for process in (await session.send("SystemInfo.getProcessInfo"))["processInfo"]:
            if process["type"] == "browser":
                self._group.adopt(process["id"])
                memory.running[process["id"]] = self._stop_for
                self._owned.callback(memory.running.pop, process["id"])

    def _stop_for(self, why: GaveUp) -> None:
        self._why_stopped = why
        self._group.kill()

    async def _launch(self, playwright: Playwright) -> Chromium:
        browsers: list[dict[str, Any]] = [
            *({"executable_path": path} for path in map(shutil.which, _PROGRAMS) if path),
            *({"channel": channel} for channel in _CHANNELS),
        ]
        private_folders = dict.fromkeys(_FOLDER_VARIABLES, self._folder)
        private_folders["TMPDIR"] = self._short_name_of_folder()
        failures: list[str] = []
        for browser in browsers:
            try:
                profile = await playwright.chromium.launch_persistent_context(
                    os.path.join(self._folder, f"profile-{len(failures)}"),
                    artifacts_dir=self._folder,
                    env={**os.environ, **private_folders},
                    args=[*_ARGUMENTS, *(_NO_UDP if self._proxy else ())],
                    chromium_sandbox=not _is_root() and not os.environ.get(_NO_SANDBOX),
                    proxy={"server": self._proxy} if self._proxy else None,
                    handle_sigint=False,
                    **browser,
                )
            except Error as error:
                failures.append(error.message)
            else:
                assert profile.browser
                await profile.pages[0].close()
                return profile.browser
        raise _why_none_started(failures)

    def _short_name_of_folder(self) -> str:
        """Chromium makes a socket there, and a socket's path has only about 100 bytes."""
        if sys.platform != "linux":
            return self._folder
        descriptor = os.open(self._folder, os.O_RDONLY)
        self._owned.callback(os.close, descriptor)
        return f"/proc/{os.getpid()}/fd/{descriptor}"

    async def _stop(self) -> None:
        if self._playwright:
            with suppress(Error):
                await self._playwright.stop()
        unfinished = asyncio.all_tasks() - {asyncio.current_task()}
        for task in unfinished:
            task.cancel()
        await asyncio.gather(*unfinished, return_exceptions=True)


def _is_root() -> bool:
    """Root cannot start the browser's sandbox."""
    return hasattr(os, "geteuid") and os.geteuid() == 0


def _why_none_started(failures: list[str]) -> BadInput:
    if any(map(_SANDBOX_FAILED.search, failures)):
        return BadInput(
            "The browser cannot start its sandbox, since this system gives it no user namespaces, "
            "as in Docker. Allow those, or install Debian's chromium-sandbox. If you trust the "
            f"page, set {_NO_SANDBOX}=1 to play it without the sandbox."
        )
    cause = failures[0].splitlines()[0]
    return BadInput(
        f"A page is played in a browser, and none could be started ({cause}). "
        "Install Chrome, Chromium or Edge, or run: python -m playwright install chromium"
    )
