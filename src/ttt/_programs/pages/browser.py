"""Starts a browser that is installed already, and makes sure that it ends."""

import os
import shutil
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from typing import Any, TypeVar

from playwright.sync_api import Browser as Chromium
from playwright.sync_api import Error, Page, Playwright, sync_playwright

from ttt._model.errors import BadInput, GaveUp
from ttt._running.process_tree import WAKE_SECONDS
from ttt._running.system import Family

Result = TypeVar("Result")

_PROGRAMS = ("chromium", "chromium-browser", "google-chrome", "microsoft-edge")
_CHANNELS = ("chrome", "msedge", None)  # where Playwright looks; None is its own download
_ARGUMENTS = (
    "--disable-gpu",
    "--disable-quic",
    # The first two cost a second for each new tab. This list replaces Playwright's own.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,DestroyProfileOnBrowserClose,"
    "HttpsUpgrades,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PaintHolding",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
)
_SECONDS_TO_START = 120


class Browser:
    """Playwright is bound to one thread. It gets its own, so that Ctrl-C and time-outs work."""

    def __init__(self, proxy: str | None) -> None:
        self._proxy = proxy
        self._thread = ThreadPoolExecutor(1)
        self._family = Family()
        self._playwright: Playwright | None = None
        self._chromium: Chromium | None = None
        self.is_closed = False
        try:
            self.do(self._start, _SECONDS_TO_START)
        except BaseException:
            self.close()
            raise

    def do(self, work: Callable[[], Result], timeout: float) -> Result:
        """All use of a tab goes through here. After GaveUp the browser is closed."""
        future = self._thread.submit(work)
        deadline = time.monotonic() + timeout
        while not wait([future], WAKE_SECONDS).done:
            if time.monotonic() > deadline:
                self.close()
                raise GaveUp(
                    f"The page was still busy after {timeout:g} s. "
                    "If it is slow and not stuck, raise --timeout."
                )
        try:
            return future.result()
        except Error as error:
            self.close()
            raise GaveUp(f"The browser failed: {error.message.splitlines()[0]}") from None

    def new_tab(self) -> Page:
        """With storage of its own."""
        assert self._chromium
        tab = self._chromium.new_page(
            viewport={"width": 1100, "height": 850}, bypass_csp=True, service_workers="block"
        )
        tab.set_default_timeout(0)
        return tab

    def close(self) -> None:
        if self.is_closed:
            return
        self.is_closed = True
        self._family.close()  # first, since the thread may be waiting for a page that is stuck
        self._thread.submit(self._stop)
        self._thread.shutdown()

    def _start(self) -> None:
        self._playwright = sync_playwright().start()
        self._chromium = self._launch(self._playwright)
        session = self._chromium.new_browser_cdp_session()
        for process in session.send("SystemInfo.getProcessInfo")["processInfo"]:
            if process["type"] == "browser":
                self._family.adopt(process["id"])

    def _launch(self, playwright: Playwright) -> Chromium:
        ways: list[dict[str, Any]] = [
            *({"executable_path": path} for path in map(shutil.which, _PROGRAMS) if path),
            *({"channel": channel} for channel in _CHANNELS),
        ]
        is_root = hasattr(os, "geteuid") and os.geteuid() == 0  # root cannot start the sandbox
        failures = []
        for way in ways:
            try:
                return playwright.chromium.launch(
                    args=_ARGUMENTS,
                    chromium_sandbox=not is_root,
                    proxy={"server": self._proxy} if self._proxy else None,
                    handle_sigint=False,
                    **way,
                )
            except Error as error:
                failures.append(error.message.splitlines()[0])
        raise BadInput(
            f"A page is played in a browser, and none could be started ({failures[0]}). "
            "Install Chrome, Chromium or Edge, or run: python -m playwright install chromium"
        )

    def _stop(self) -> None:
        if self._playwright:
            with suppress(Error):
                self._playwright.stop()
