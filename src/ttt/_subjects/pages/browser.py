"""Starts a browser that is installed already, and makes sure that it ends."""

import os
import re
import shutil
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, suppress
from typing import Any, TypeVar

from playwright.sync_api import Browser as Chromium
from playwright.sync_api import Error, Page, Playwright, sync_playwright

from ttt._model.errors import BadInput, GaveUp
from ttt._processes import memory
from ttt._processes.process_tree import WAKE_SECONDS
from ttt._processes.system import ProcessGroup
from ttt._processes.temporary import temporary_folder

Result = TypeVar("Result")

_PROGRAMS = ("chromium", "chromium-browser", "google-chrome", "microsoft-edge")
_CHANNELS = ("chrome", "msedge", None)  # where Playwright looks; None is its own download
_ARGUMENTS = (
    "--disable-gpu",
    "--disable-quic",
    # The first two cost a second for each new tab. This list replaces Playwright's own.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,DestroyProfileOnBrowserClose,"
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


class Browser:
    """Playwright is bound to one thread. It gets its own, so that Ctrl-C and time-outs work."""

    def __init__(self, proxy: str | None) -> None:
        self._proxy = proxy
        self._thread = ThreadPoolExecutor(1)
        self._group = ProcessGroup()
        self._owned = ExitStack()
        self._folder = self._owned.enter_context(temporary_folder())
        self._why_stopped: GaveUp | None = None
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
            failed = GaveUp(f"The browser failed: {error.message.splitlines()[0]}")
            raise self._why_stopped or failed from None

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
        self._group.close()  # first, since the thread may be waiting for a page that is stuck
        self._thread.submit(self._stop)
        self._thread.shutdown()
        self._owned.close()

    def _start(self) -> None:
        self._playwright = sync_playwright().start()
        self._chromium = self._launch(self._playwright)
        session = self._chromium.new_browser_cdp_session()
        for process in session.send("SystemInfo.getProcessInfo")["processInfo"]:
            if process["type"] == "browser":
                self._group.adopt(process["id"])
                memory.running[process["id"]] = self._stop_for
                self._owned.callback(memory.running.pop, process["id"])

    def _stop_for(self, why: GaveUp) -> None:
        self._why_stopped = why
        self._group.kill()

    def _launch(self, playwright: Playwright) -> Chromium:
        browsers: list[dict[str, Any]] = [
            *({"executable_path": path} for path in map(shutil.which, _PROGRAMS) if path),
            *({"channel": channel} for channel in _CHANNELS),
        ]
        private_folders = dict.fromkeys(_FOLDER_VARIABLES, self._folder)
        private_folders["TMPDIR"] = self._short_name_of_folder()
        failures: list[str] = []
        for browser in browsers:
            try:
                profile = playwright.chromium.launch_persistent_context(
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
                profile.pages[0].close()
                return profile.browser
        raise _why_none_started(failures)

    def _short_name_of_folder(self) -> str:
        """Chromium makes a socket there, and a socket's path has only about 100 bytes."""
        if sys.platform != "linux":
            return self._folder
        descriptor = os.open(self._folder, os.O_RDONLY)
        self._owned.callback(os.close, descriptor)
        return f"/proc/{os.getpid()}/fd/{descriptor}"

    def _stop(self) -> None:
        if self._playwright:
            with suppress(Error):
                self._playwright.stop()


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
