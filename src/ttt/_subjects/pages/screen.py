"""Plays a web page in a real browser."""

from threading import Lock
from urllib.parse import urlsplit

import msgspec
from playwright.async_api import Request

from ttt._model.arguments import EngineArguments
from ttt._model.errors import GaveUp
from ttt._model.obstacle_kinds import Obstacle
from ttt._model.obstacles.of_screens import ScriptBlocked
from ttt._subjects.pages.browser import Browser
from ttt._subjects.pages.server import STAGE_PATH, Server
from ttt._subjects.pages.sites import Folder, Site
from ttt._subjects.pages.tabs import Answer, FaithfulTab, PageLoad, QuickTab, Tab
from ttt._subjects.pointing.instance import Instance
from ttt._subjects.pointing.screen import PointerScreen
from ttt._subjects.runtimes.pointer_messages import Command, Report, Setup

_MOST_REDIRECTS = 5
_SECONDS_FOR_A_TAB = 60


class PageScreen(PointerScreen):
    most_jobs = 4  # each has a tab, which may take 200 MB
    imitates_input = True
    assumptions = (
        "The page's timers were run without waiting, and random digits that it turned into text "
        "as it loaded were taken for names.",
        "Random numbers that filled a sound, one for each sample, were taken for noise.",
    )

    def __init__(self, site: Site, arguments: EngineArguments) -> None:
        super().__init__(arguments.most_branches)
        self.timeout = arguments.timeout
        self.serves_files = isinstance(site, Folder)
        self.blocked: ScriptBlocked | None = None
        self.server = Server(site)
        self._allows_network = arguments.allow_network
        self._browser: Browser | None = None
        self._lock = Lock()

    def new_instance(self, setup: Setup) -> Instance:
        with self._lock:
            if self._browser is None or self._browser.is_closed:
                self._browser = Browser(None if self._allows_network else self.server.origin)
            browser = self._browser
            tab = browser.idle_tabs.pop() if browser.idle_tabs and not setup.faithful else None
        tab = tab or browser.do(self._new_tab(browser, setup), _SECONDS_FOR_A_TAB)
        return _PageInstance(self, browser, tab, setup)

    def close(self) -> None:
        if self._browser:
            self._browser.close()
        self.server.close()

    async def _new_tab(self, browser: Browser, setup: Setup) -> Tab:
        page = await browser.new_tab()
        devtools = await page.context.new_cdp_session(page)
        if setup.faithful:
            page.on("request", self._note_request)
            return FaithfulTab(page, devtools)
        quick = QuickTab(page, devtools)
        await quick.set_up(self.server.origin + STAGE_PATH)
        return quick

    def _note_request(self, request: Request) -> None:
        host = urlsplit(request.url).netloc
        is_own = host in ("", self.server.host, self.server.site.host)
        if request.resource_type == "script" and not is_own and not self._allows_network:
            self.blocked = self.blocked or ScriptBlocked(request.url)


class _PageInstance(Instance):
    def __init__(self, screen: PageScreen, browser: Browser, tab: Tab, setup: Setup) -> None:
        self._screen = screen
        self._browser = browser
        self._tab = tab
        self._setup = setup
        self._answers: dict[str, str] = {}
        self._history: list[Command] = []
        self._is_closed = False

    def perform(self, command: Command) -> Report:
        return self._browser.do(self._perform(command), self._screen.timeout)

    def picture(self) -> bytes:
        return self._browser.do(self._tab.picture(), _SECONDS_FOR_A_TAB)

    def withheld(self) -> Obstacle | None:
        return self._screen.blocked

    def close(self) -> None:
        if self._is_closed or self._browser.is_closed:
            return
        self._is_closed = True
        if self._setup.faithful:
            self._browser.do(self._tab.page.close(), _SECONDS_FOR_A_TAB)
        else:
            self._browser.idle_tabs.append(self._tab)

    async def _perform(self, command: Command) -> Report:
        if command.kind == "start":
            first_page = self._screen.server.origin + self._screen.server.site.first_path
            answer = await self._load(first_page, command, keeps_storage=False)
        else:
            answer = await self._tab.perform(command)
        if answer.report is None:
            return await self._start_again(answer.answers, command.script)
        self._history.append(command)
        if command.kind in ("start", "control"):
            return await self._follow(answer, command)
        return answer.report

    async def _load(self, address: str, command: Command, keeps_storage: bool) -> Answer:
        start = msgspec.structs.replace(command, kind="start")
        page_load = PageLoad(self._setup, start, self._answers, self._screen.serves_files)
        return await self._tab.load(address, page_load, keeps_storage)

    async def _follow(self, answer: Answer, command: Command) -> Report:
        """A menu may lead to another page of the same site."""
        for _ in range(_MOST_REDIRECTS):
            assert answer.report
            if not answer.leaving_for.startswith(self._screen.server.origin + "/"):
                return answer.report
            if answer.report.observations[-1].rolls.widths:
                raise GaveUp(
                    "The page takes a random number and then loads another page, and ttt cannot "
                    "follow that. Give the address of the page that has the board."
                )
            answer = await self._load(answer.leaving_for, command, keeps_storage=True)
        raise GaveUp("The page keeps loading other pages. Give the one that has the board.")

    async def _start_again(self, answers: dict[str, str], script: str) -> Report:
        """Repeats all that was done so far, and gives the latest dialog another answer."""
        self._answers |= answers
        *earlier, latest = self._history
        self._history = []
        for command in earlier:
            await self._perform(command)
        return await self._perform(msgspec.structs.replace(latest, script=script))
