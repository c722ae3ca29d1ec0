"""Drives the system's Chromium, for the tests, the benchmark and the README's picture."""

import os
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from tests.support import ROOT, need, need_program

AXE = ROOT / "tests" / "node_modules" / "axe-core" / "axe.min.js"
PHONE, DESKTOP = {"width": 360, "height": 740}, {"width": 1200, "height": 850}
_QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@contextmanager
def chromium():
    program = need_program("chromium", "chromium-browser")
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0  # root cannot start the sandbox
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=program, args=_QUIET, chromium_sandbox=not is_root
        )
        try:
            yield browser
        finally:
            browser.close()


@contextmanager
def watched_tab(browser, **settings):
    """A tab that must end with no script error, no dialog and no request but for its pages."""
    page = browser.new_page(**{"viewport": DESKTOP, "reduced_motion": "reduce", **settings})
    trouble = []

    def on_request(request):
        if not (request.is_navigation_request() and request.url.startswith("file:")):
            trouble.append(request.url)

    page.on("request", on_request)
    page.on("pageerror", trouble.append)
    page.on("dialog", lambda dialog: (trouble.append(dialog.message), dialog.dismiss()))
    # A request that the page's own policy blocks shows only here.
    page.on("console", lambda line: line.type == "error" and trouble.append(line.text))
    try:
        yield page
    finally:
        page.close()
    assert not trouble, trouble


# Plays every line that an opponent could, by clicks, and counts how the machine fares.
EVERY_LINE = """side => {
  const counts = {won: 0, drawn: 0, lost: 0};
  const press = (selector) => document.querySelector(selector).click();
  function explore() {
    const open = [...document.querySelectorAll('.square[aria-disabled=false]')];
    const said = document.getElementById('status').textContent;
    if (said.includes('machine wins')) counts.won++;
    else if (said.includes('draw')) counts.drawn++;
    else if (open.length === 0) counts.lost++;
    for (const square of open) { square.click(); explore(); press('[data-act=undo]'); }
  }
  history.replaceState = () => {};  // a browser would complain of a flood
  press(`[data-side=${side}]`);
  explore();
  return counts;
}"""


def square(scope, cell):
    return scope.locator(f"button[data-cell='{cell}']")


def press(scope, name):
    scope.get_by_role("button", name=name).click()


def marks(scope):
    """The board that is on show."""
    return scope.locator(".square").evaluate_all("all => all.map(s => s.dataset.holds).join('')")


def assert_accessible(page):
    """In light on a desktop, and in dark on a phone, where it must also not scroll sideways."""
    need(AXE.exists(), "axe-core (run npm install in tests/)")
    page.evaluate(AXE.read_text("utf-8"))
    for scheme, size in (("dark", PHONE), ("light", DESKTOP)):
        page.emulate_media(color_scheme=scheme)
        page.set_viewport_size(size)
        found = page.evaluate("axe.run({resultTypes: ['violations']}).then(r => r.violations)")
        faults = [(node["html"], node["failureSummary"]) for r in found for node in r["nodes"]]
        assert not faults, faults
        assert page.evaluate("document.documentElement.scrollWidth") <= size["width"]
