"""The size and speed of the pages, and the start-up of ttt --help: python -m benchmarks.pages."""

import subprocess
import sys
import time
from statistics import median

import ttt
from tests.browser import chromium
from tests.support import ENGINES
from ttt._report.pages.play import play_page
from ttt._report.pages.report import report_page

STARTS = 21
# From the tap until the machine has answered and the page is laid out again, in 20 games. The
# pause between taps lets the last mark be drawn, as it would be for a person.
TIMED_GAMES = """async () => {
  const times = [];
  for (let game = 0; game < 20; game++) {
    document.querySelector(`[data-side=${"XO"[game % 2]}]`).click();
    for (let open; (open = document.querySelectorAll(".square[aria-disabled=false]")).length; ) {
      await new Promise((resume) => setTimeout(resume, 300));
      const began = performance.now();
      open[game % open.length].click();
      document.body.getBoundingClientRect();
      times.push(performance.now() - began);
    }
  }
  return times;
}"""


def size(page):
    return f"{len(page.encode()) / 1000:,.0f} kB"


def play_rows():
    pages = {name: play_page(ttt.verify(name)) for name in ("minimax", "random")}
    with chromium() as browser:
        for name, page in pages.items():
            yield f"3x3 play page, `{name}`", size(page), "under 200 kB"
            tab = browser.new_page()
            tab.set_content(page)
            times = tab.evaluate(TIMED_GAMES)
            figure = f"median {median(times):.1f} ms, worst {max(times):.1f} ms"
            yield f"its answer, over {len(times)} taps", figure, "a frame, 16.7 ms"


def report_rows():
    for game in ("3x3:3", "4x4:4"):
        result = ttt.verify(str(ENGINES / "greedy.py"), game=game)
        began = time.perf_counter()
        page = report_page(result, [])
        figure = f"{size(page)}, built in {time.perf_counter() - began:.2f} s"
        positions = sum(side.positions for side in result.sides.values())
        yield f"report on `greedy.py`, {game}, {positions:,} positions", figure, "under 5 MB"


def seconds_to_run(*arguments):
    began = time.perf_counter()
    subprocess.run([sys.executable, *arguments], check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - began


def start_up_rows():
    runs = [
        (seconds_to_run("-c", "pass"), seconds_to_run("-m", "ttt", "--help")) for _ in range(STARTS)
    ]
    bare, ours = (1000 * median(times) for times in zip(*runs, strict=True))
    figure = f"{ours:.0f} ms against {bare:.0f} ms: {ours / bare:.1f} times"
    yield f"`ttt --help` beside `python -c pass`, median of {STARTS}", figure, "at most 6 times"


def main():
    print("| what | measured | target |\n|---|---|---|")
    for rows in (play_rows, report_rows, start_up_rows):
        for row in rows():
            print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
