"""The figures of a report agree with each other, and with the games that the engine plays."""

import json
import random
import re
from collections import Counter
from itertools import product

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tests.browser import chromium, watched_tab
from tests.in_memory import perfect
from tests.page_results import played_in_memory, recalls_the_opening
from tests.support import ROOT, SAMPLES, need_program
from ttt import engine, verify
from ttt._boards import boards_along
from ttt._formats.result.reading import parse_result
from ttt._formats.result.writing import to_json
from ttt._formats.strategy import read_strategy
from ttt._model.strategy import Answer, Strategy
from ttt._report.pages.report import report_page
from ttt._report.summary import summary

EMPTY = "." * 9
COUNTS = (
    r"([\d,]+) (?:lines? )?won,?\s+([\d,]+) drawn,?\s+([\d,]+) lost"
    r"(?:,?\s+([\d,]+) (?:ended|failed))?"
)

# Presses every square below one first choice. Gives the moves, the counts and the squares at each.
EXPLORE = """([side, first]) => {
  const find = (selector) => document.querySelector(`#explorer ${selector}`);
  const stops = [];
  function visit(isFirst) {
    const open = [...document.querySelectorAll("#explorer .square[aria-disabled=false]")];
    stops.push([find(".path").textContent, find(".counts").textContent, open.length]);
    for (const square of isFirst && open.length ? [open[first % open.length]] : open) {
      square.click();
      visit(false);
      find("[data-act=back]").click();
    }
  }
  find(`[data-side=${side}]`).click();
  if (first === null) return find(".counts").textContent;
  visit(true);
  return stops;
}"""


@pytest.fixture(scope="module")
def page():
    with chromium() as browser, watched_tab(browser) as tab:
        yield tab


def counts_in(text):
    """All that the text gives, added up, as (won, drawn, lost, faults)."""
    rows = [[int(n.replace(",", "") or 0) for n in row] for row in re.findall(COUNTS, text)]
    return tuple(map(sum, zip(*rows, strict=True)))


def assert_figures_agree(result, page):
    page.goto(page.url)  # forgets the last page's scripts
    page.set_content(report_page(result, []))
    saved, text = to_json(result), summary(result)
    assert text.split()[0].lower() == page.text_content(".stamp") == saved["verdict"]
    for number, (mark, side) in enumerate(saved["sides"].items()):
        printed = text.partition(f"\nAs {mark}: {side['verdict']}\n")[2].partition("\nAs ")[0]
        shown = page.locator("#sides .side").nth(number).inner_text()
        if found := side["counterexample"]:
            moves = " ".join(map(str, found["moves"]))
            assert moves in printed
            assert moves in page.inner_text(f"#failure-{mark} .story")
        lines = tuple((side["lines"] or {}).values())
        if not any(lines[:3]):
            assert not any(counts_in(printed) + counts_in(shown))
            continue
        assert counts_in(printed) == counts_in(shown) == lines
        if size := re.match(r"([\d,]+) lines?, ([\d,]+) pos", side["details"]["exhaustive"]):
            assert size.groups() == (f"{sum(lines):,}", f"{side['positions']:,}")
        if side["odds"]:
            assert [chance > 0 for chance in side["odds"].values()] == [n > 0 for n in lines]
        if saved["named"] == ("never-loses",):
            assert (side["verdict"] == "refuted") == any(lines[2:])
        if result.sides[mark].strategy:
            assert len(result.sides[mark].strategy) == side["positions"]
            assert counts_in(page.evaluate(EXPLORE, [mark, None])) == lines
            by_opening = counts_in(page.locator("#openings .stack").nth(number).inner_text())
            assert by_opening == lines


def stored_results():
    for path in sorted(SAMPLES.rglob("result.json")):
        saved = json.loads(path.read_text("utf-8"))
        for number, row in enumerate(saved.get("results", [saved])):
            if "sides" in row:
                yield pytest.param(path, row, id=f"{path.parent.relative_to(SAMPLES)}-{number}")


@pytest.mark.full
@pytest.mark.parametrize(("path", "saved"), list(stored_results()))
def test_the_figures_of_a_stored_sample_agree(page, path, saved):
    result = parse_result(saved, path.name)
    sides = dict(result.sides)
    for mark, side in result.sides.items():
        if (file := path.with_name(f"strategy-{mark}.txt")).exists():
            answers = [
                (board, Answer(tuple(cells))) for board, cells in read_strategy(file).moves.items()
            ]
            sides[mark] = side._replace(strategy=Strategy(result.game, mark, answers))
    assert_figures_agree(result._replace(sides=sides), page)


@st.composite
def engines(draw):
    """It plays well but for slips, which may depend on a roll and on what it remembers."""
    salt, slips = draw(st.integers(0, 999)), draw(st.sampled_from([0.4, 0.05, 1, 0]))
    remembers, may_cheat = draw(st.sampled_from(["board", "roll", ""])), draw(st.booleans())
    rolls_at = draw(st.sampled_from([(), (0, 1), (2, 3), (4, 5)]))  # marks on the board

    def reply(board, memory, roll):
        rolled = roll(2) if 9 - board.count(".") in rolls_at else 0
        whim = random.Random(f"{salt} {board} {rolled} {memory.get(remembers)}")
        memory.update(board=board, roll=memory.get("roll", 0) + rolled)
        if whim.random() >= slips:
            return perfect(board)
        return whim.choice(range(9) if may_cheat else engine.free_cells(board))

    return reply


def true_games(reply, side, moves=(), board=EMPTY, memory=None):
    """Each game with its outcome, by a search that shares nothing with the verifier."""
    if engine.is_over(board):
        return {moves: {side: "won", None: "drawn"}.get(engine.winner(board), "lost")}
    ways = list(product(engine.free_cells(board), [memory]))
    if engine.to_move(board) == side:
        memories = [dict(memory or {}), dict(memory or {})]
        ways = [(reply(board, kept, lambda _, n=n: n), kept) for n, kept in enumerate(memories)]
        ways = ways[:1] if ways[0] == ways[1] else ways
    games = {}
    for cell, kept in ways:
        if board[cell] == ".":
            games |= true_games(reply, side, (*moves, cell), engine.play(board, cell), kept)
        else:
            games[moves] = "fault"
    return games


def assert_it_explores(games, page, side, first):
    for path, counts, squares in page.evaluate(EXPLORE, [side, first]):
        moves = tuple(map(int, re.findall(r"\d", path)))
        onward = [game for game in games if game[: len(moves)] == moves]
        assert onward, f"It never plays {moves}."
        assert squares == len({game[len(moves)] for game in onward if game != moves})
        if not engine.is_over(boards_along(EMPTY, moves)[-1]):
            ends = Counter(games[game] for game in onward)
            assert counts_in(counts) == (ends["won"], ends["drawn"], ends["lost"], ends["fault"])


def check_an_engine(page, reply, side, first):
    result, games = played_in_memory(reply, side), true_games(reply, side)
    assert sum(result.sides[side].lines) == len(games)
    found = result.sides[side].counterexample
    assert not found or games[found.moves] in ("lost", "fault")
    assert_figures_agree(result, page)
    assert_it_explores(games, page, side, first)


@pytest.mark.parametrize("examples", [6, pytest.param(60, marks=pytest.mark.full)])
def test_the_figures_of_any_engine_are_those_of_its_games(page, examples):
    @settings(max_examples=examples, deadline=None, derandomize=True)
    @given(engines(), st.sampled_from("XO"), st.integers(0, 8))
    @example(recalls_the_opening, "X", 2)
    def check(reply, side, first):
        check_an_engine(page, reply, side, first)

    check()


def test_a_report_that_is_built_by_board_alone_is_caught(page):
    result = played_in_memory(recalls_the_opening, "X")
    result = result._replace(sides={"X": result.sides["X"]._replace(games=frozenset())})
    with pytest.raises(AssertionError):
        assert_figures_agree(result, page)
    with pytest.raises(AssertionError):
        assert_it_explores(true_games(recalls_the_opening, "X"), page, "X", 2)


def test_z3_names_no_game_of_a_program_that_remembers():
    side = played_in_memory(recalls_the_opening, "X", ("exhaustive", "z3")).sides["X"]
    assert side.checks["z3"][:2] == ("refuted", "sat: its record has a bad line")


@pytest.mark.full
def test_the_figures_of_a_real_program_that_remembers_agree(page):
    need_program("cc", "gcc", "clang")
    result = verify(ROOT / "examples" / "programs" / "remembers_last.c", checks="exhaustive")
    assert result.sides["O"].lines == (368, 163, 14, 0)
    assert_figures_agree(result, page)
