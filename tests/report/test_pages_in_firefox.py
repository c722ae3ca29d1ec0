"""The pages' main test again, in the system's Firefox.

Playwright needs a command that Firefox ESR lacks, so Mozilla's own Marionette client drives it.
"""

import re
import socket

import pytest

from tests.browser import EVERY_LINE
from tests.page_results import GREEDY, result_of
from tests.support import need_program
from ttt._report.pages.play import play_page
from ttt._report.pages.report import report_page

pytestmark = pytest.mark.full
CSS = "css selector"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    program = need_program("firefox-esr", "firefox")
    from marionette_driver.marionette import Marionette  # only the full run installs it

    log = tmp_path_factory.mktemp("firefox") / "firefox.log"
    browser = Marionette(bin=program, headless=True, port=free_port(), gecko_log=str(log))
    try:
        browser.start_session()
        yield browser
    finally:
        browser.cleanup()


@pytest.fixture
def show(firefox, tmp_path):
    def show(html):
        file = tmp_path / f"{len(list(tmp_path.iterdir()))}.html"
        file.write_text(html, "utf-8")
        firefox.navigate(file.as_uri())

    return show


def test_greedy_is_beaten_by_following_its_report(firefox, show):
    def find(selector):
        return firefox.find_element(CSS, selector)

    show(report_page(result_of(GREEDY), []))
    assert "318 won, 135 drawn, 4 lost" in find("#explorer .counts").text
    find(".strip li:not([hidden]) button").click()
    captions = [find(".failure .caption").text]
    while "has lost" not in captions[-1]:
        find(".failure [data-act=next]").click()
        captions.append(find(".failure .caption").text)

    show(play_page(result_of(GREEDY)))
    for cell in re.findall(r"The opponent, as X, takes [a-z ]+\((\d)\)", " ".join(captions)):
        find(f"button[data-cell='{cell}']").click()
    assert find("#status").text == "You win."
    firefox.refresh()
    assert find("#status").text == "You win."


def test_every_opponent_line_through_the_page_gives_the_counts_of_minimax(firefox, show):
    def counts(side):
        return firefox.execute_script(f"return ({EVERY_LINE})(arguments[0])", [side], sandbox=None)

    show(play_page(result_of("minimax")))
    assert counts("X") == {"won": 71, "drawn": 2, "lost": 0}
    assert counts("O") == {"won": 386, "drawn": 183, "lost": 0}
