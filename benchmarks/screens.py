"""One line of a page, beside a fresh page and real clicks: python -m benchmarks.screens."""

import os
import random
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import psutil

from benchmarks.measure import resident_bytes, table
from tests.browser import chromium
from tests.screens import PROGRAMS, arrive, board, keypad_at, page, serving
from ttt import engine
from ttt._processes.this_process import cores

FOLDER = PROGRAMS / "page_table"
LINES = 100
WARM_UP = 10
# The peer skips the page's delay too, and always takes the first corner, as ttt's script "e" does.
NO_DELAY = "const later = setTimeout; setTimeout = (run) => later(run); Math.random = () => 0;"
NO_DIALOG = "alert = () => {};"  # one that opens as the page is left would block the next load


def family():
    return [psutil.Process(), *psutil.Process().children(recursive=True)]


def processor_seconds():
    total = 0
    for process in family():
        with suppress(psutil.Error):
            total += sum(process.cpu_times()[:4])
    return total


def play_lines(play_line, count, jobs):
    if jobs == 1:  # the peer is bound to this thread
        list(map(play_line, range(count)))
        return
    with ThreadPoolExecutor(jobs) as threads:
        list(threads.map(play_line, range(count)))


def cost_of_a_line(play_line, jobs=1):
    """In milliseconds of wall time and of processor time."""
    play_lines(play_line, WARM_UP, jobs)
    began, used = time.perf_counter(), processor_seconds()
    play_lines(play_line, LINES, jobs)
    wall, processor = time.perf_counter() - began, processor_seconds() - used
    megabytes = resident_bytes(os.getpid()) / 2**20
    return 1000 * wall / LINES, 1000 * processor / LINES, megabytes


def with_ttt(clicks):
    """Also notes the clicks of each line, for the peer to repeat."""
    with page(FOLDER / "index.html") as screen:
        keypad = keypad_at(screen, ["You"])

        def play_line(number):
            chooser = random.Random(number)
            clicks[number], marks = [], "." * 9
            with arrive(screen, ["You"], keypad) as session:
                while not engine.is_over(marks):
                    cell = chooser.choice(engine.free_cells(marks))
                    clicks[number].append(cell)
                    marks = board(session.act(keypad[cell][0], "e"))
                    marks = marks.replace("m", "X").replace("t", "O")

        return cost_of_a_line(play_line, min(cores(), screen.most_jobs))


def with_playwright(clicks):
    with chromium() as browser, serving(FOLDER) as (address, _):
        tab = browser.new_page()
        tab.add_init_script(NO_DELAY + NO_DIALOG)

        def play_line(number):
            tab.goto(address)
            tab.click("#you")
            for cell in clicks[number]:
                tab.locator("td").nth(cell).click()

        return cost_of_a_line(play_line)


def main():
    clicks = {}
    ours = with_ttt(clicks)
    peer = with_playwright(clicks)
    table(
        ["a line of page_table", "wall, ms", "processor, ms", "memory, MB"],
        ["ttt", *(f"{figure:.0f}" for figure in ours)],
        ["load the page again, and click", *(f"{figure:.0f}" for figure in peer)],
        ["times as fast", f"{peer[0] / ours[0]:.1f}", f"{peer[1] / ours[1]:.1f}", ""],
    )


if __name__ == "__main__":
    main()
