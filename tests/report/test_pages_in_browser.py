"""The pages, as a person meets them in Chromium."""

import io
import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from PIL import Image

from tests.browser import (
    EVERY_LINE,
    PHONE,
    assert_accessible,
    chromium,
    marks,
    press,
    square,
    watched_tab,
)
from tests.page_results import (
    GREEDY,
    MARKUP,
    bad_from_a_set_up_position,
    clicked_steps,
    moody,
    not_repeated,
    played_in_memory,
    recalls_the_opening,
    result_of,
    save_as_class,
    stored,
    with_levels,
    with_markup,
)
from tests.support import ROOT, SAMPLES, run_here
from ttt._model.results import Shard, Step, Unjudged
from ttt._report.pages.play import play_page
from ttt._report.pages.report import report_page
from ttt._report.pages.suite import Claim, suite_page


@pytest.fixture(scope="module")
def browser():
    with chromium() as started:
        yield started


@pytest.fixture
def page(browser):
    with watched_tab(browser) as tab:
        yield tab


@pytest.fixture
def show(page, tmp_path):
    def show(html, address=""):
        file = tmp_path / f"{len(list(tmp_path.iterdir()))}.html"
        file.write_text(html, "utf-8")
        page.goto(file.as_uri() + address)

    return show


def take(scope, *cells):
    for cell in cells:
        square(scope, cell).click()


def status(page):
    return page.inner_text("#status")


def test_minimax_is_played_as_x_and_as_o(page, show):
    show(play_page(result_of("minimax")))
    assert "never loses 3x3:3 as X or O" in page.inner_text("h1")
    assert not page.get_by_role("button", name="Show me").count()
    take(page, 0)
    rows = [
        " ".join(row.split()) for row in page.locator("#choices li:visible").all_text_contents()
    ]
    assert rows.pop(3) == "Square 4 =draw played"
    assert rows == [f"Square {cell} ▲machine loses" for cell in (1, 2, 3, 5, 6, 7, 8)]
    take(page, 1, 3)
    assert status(page) == "It took 6. The machine wins."
    assert page.get_by_label("in the winning line").count() == 3
    square(page, 8).click(force=True)
    assert marks(page) == "XXOXO.O.."
    press(page, "Play O")
    take(page, 4, 2, 3, 7)
    assert status(page) == "It took 8. A draw."


@pytest.mark.full
def test_every_opponent_line_through_the_page_gives_the_counts_of_minimax(page, show):
    show(play_page(result_of("minimax")))
    assert page.evaluate(EVERY_LINE, "X") == {"won": 71, "drawn": 2, "lost": 0}
    assert page.evaluate(EVERY_LINE, "O") == {"won": 386, "drawn": 183, "lost": 0}


@pytest.mark.full
def test_greedy_is_beaten_by_following_its_report(page, tmp_path):
    how = ("--side", "O", "--scope", "positions", "--checks", "exhaustive,z3")
    assert run_here("verify", GREEDY, *how, "--out", tmp_path / "proof").returncode == 1
    (tmp_path / "game.html").write_text(play_page(result_of(GREEDY)), "utf-8")
    page.goto((tmp_path / "proof" / "report.html").as_uri())
    assert page.text_content(".stamp") == "refuted"
    linked = page.locator("a").evaluate_all("all => all.map(a => a.href)")
    assert any(href.endswith(".smt2") for href in linked)
    assert all(Path(unquote(urlsplit(href).path)).is_file() for href in linked)
    failure = page.locator("#failure-O")
    assert "Any edge (1, 3, 5, 7) would have held" in failure.get_by_role("status").inner_text()
    assert_accessible(page)
    failure.get_by_role("list").get_by_role("button").first.click()
    captions = [failure.get_by_role("status").inner_text()]
    while "has lost" not in captions[-1]:
        press(failure, "Next")
        captions.append(failure.get_by_role("status").inner_text())
    page.goto((tmp_path / "game.html").as_uri())
    take(page, *re.findall(r"The opponent, as X, takes [a-z ]+\((\d)\)", " ".join(captions)))
    assert status(page) == "You win."
    assert_accessible(page)


def follow_the_guide(page):
    press(page, "Show me how")
    while page.locator(".target").count():
        page.locator(".square:has(.target)").click()


@pytest.mark.full
def test_the_guide_holds_a_random_engine_to_its_rare_loss(page, show):
    result = result_of("random")
    show(play_page(result), "#as=O")
    follow_the_guide(page)
    assert status(page) == "You win."
    assert page.url.endswith(",".join(map(str, result.sides["X"].counterexample.moves)))


@pytest.mark.full
def test_the_learner_is_played_and_beaten(page, show, tmp_path):
    run_here("learn", "--games", 200, "--out", tmp_path / "learner.json")
    show(play_page(result_of(str(tmp_path / "learner.json"))))
    follow_the_guide(page)
    assert status(page) == "You win."


@pytest.mark.full
def test_a_random_engine_keeps_its_chances_and_its_faults(page, show):
    show(play_page(moody()))
    for draw, said in ((0.79, "It took 0"), (0.81, "It took 2"), (0.91, "crashes. ValueError")):
        page.evaluate(f"Math.random = () => {draw}")
        take(page, 1)
        assert said in status(page)
        assert "might have" in page.inner_text("#choices")
        press(page, "Undo")
        assert marks(page) == "..."


@pytest.mark.full
def test_hints_undo_and_the_address_on_a_touch_screen(browser, tmp_path):
    (tmp_path / "game.html").write_text(play_page(result_of(GREEDY)), "utf-8")
    with watched_tab(browser, viewport=PHONE, has_touch=True) as page:
        page.goto((tmp_path / "game.html").as_uri())
        square(page, 0).tap()
        square(page, 8).tap()
        assert page.url.endswith("#as=X&moves=0,4,8,2")
        page.reload()
        assert marks(page) == "X.O.O...X"
        press(page, "Hints")
        assert "you win" in square(page, 6).get_attribute("aria-label")
        assert page.get_by_label("you lose").count() == 4
        assert_accessible(page)
        press(page, "Undo")
        assert marks(page) == "X...O...."
        press(page, "New game")
        assert marks(page) == "........."


@pytest.mark.full
def test_the_keyboard_is_enough(page, show):
    show(play_page(result_of("minimax")))
    for key in ("Tab", "ArrowUp", "ArrowDown", "ArrowRight", "Enter", "ArrowRight", "Space"):
        page.keyboard.press(key)
    assert marks(page) == "O..OXX..."


def focused(page):
    return page.evaluate("document.activeElement.dataset.cell")


@pytest.mark.full
def test_arrows_work_at_once_and_stop_at_the_edges(page, show):
    show(play_page(result_of("minimax")))
    visited = []
    for direction in ("Right", "Right", "Right", "Right", "Down", "Left", "Left", "Left"):
        page.keyboard.press(f"Arrow{direction}")
        visited.append(focused(page))
    assert "".join(visited) == "01225433"


@pytest.mark.full
def test_a_new_game_can_be_undone_even_after_a_reload(page, show):
    show(play_page(result_of("minimax")), "#as=X&moves=0,4,8,1")
    for button in ("New game", "Play O"):
        press(page, button)
        page.reload()
        press(page, "Undo")
        assert page.url.endswith("#as=X&moves=0,4,8,1")


@pytest.mark.full
def test_the_guide_and_the_hints_outlast_a_reload_and_a_wrong_move(page, show):
    show(play_page(result_of(GREEDY)))
    press(page, "Show me how")
    press(page, "Hints")
    take(page, 0)
    page.reload()
    assert status(page) == "It took 4. Take square 8."
    assert page.get_by_role("button", name="Hints", pressed=True).count() == 1
    take(page, 1, 6)
    page.reload()
    assert "You have left the line" in page.inner_text("#game")
    press(page, "Back to the line")
    assert status(page) == "It took 4. Take square 8."
    assert "You have left the line" not in page.inner_text("#game")


@pytest.mark.parametrize("from_the_top", [0, 600])
@pytest.mark.full
def test_a_double_tap_on_the_guide_plays_no_move(browser, tmp_path, from_the_top):
    (tmp_path / "game.html").write_text(play_page(result_of(GREEDY)), "utf-8")
    with watched_tab(browser, viewport=PHONE, has_touch=True) as page:
        page.goto((tmp_path / "game.html").as_uri())
        button = page.get_by_role("button", name="Show me how")
        page.evaluate("down => scrollBy(0, down)", button.bounding_box()["y"] - from_the_top)
        box = button.bounding_box()
        for _ in range(2):
            page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        assert button.bounding_box() == box
        assert (marks(page), status(page)) == (".........", "Take square 0.")


@pytest.mark.full
def test_red_is_bad_for_you_on_the_board_and_beside_it(page, show):
    def colour(scope, text):
        shown = page.locator(scope).get_by_text(text).first
        return shown.evaluate("node => getComputedStyle(node).color")

    show(play_page(result_of(GREEDY)), "#as=X&hints&moves=0,4,8,2")
    assert colour("#board", "you win") == colour("#choices", "machine loses")
    assert colour("#board", "you lose") != colour("#choices", "machine loses")


@pytest.mark.full
def test_the_highlight_leaves_the_focus_ring_whole(page, show):
    def ring_pixels():
        picture = Image.open(io.BytesIO(square(page, 1).screenshot())).convert("RGB")
        counts = {colour: count for count, colour in picture.getcolors(maxcolors=10**6)}
        return counts[0x1F, 0x47, 0x96]

    page.set_viewport_size(PHONE)
    show(play_page(result_of("minimax", "5x1:2")), "#moves=0,1")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowLeft")
    highlighted = ring_pixels()
    square(page, 1).evaluate("square => square.classList.remove('last')")
    assert highlighted == ring_pixels() > 300


@pytest.mark.full
def test_a_wide_board_fits_a_phone(page, show):
    page.set_viewport_size(PHONE)
    show(report_page(result_of("first-free", "4x3:3", side="O"), []))
    assert page.locator(".scroller").evaluate("box => box.scrollWidth <= box.clientWidth")
    take(page.locator("#explorer"), 10, 11)
    half_a_stroke = 2.5
    for cell in (10, 11):
        taken = square(page.locator("#explorer"), cell)
        number = taken.locator(".cell-number").bounding_box()
        for stroke in taken.locator(".mark path").all():
            top = stroke.evaluate("path => path.getBoundingClientRect().top")
            assert number["y"] + number["height"] <= top - half_a_stroke


@pytest.mark.full
def test_a_report_shows_a_screenshot_of_each_move(page, show):
    show(report_page(with_levels(clicked_steps()), []))
    widths = page.locator(".transcript img").evaluate_all("all => all.map(i => i.naturalWidth)")
    assert widths == [640] * 3
    assert_accessible(page)
    page.set_viewport_size(PHONE)
    for close in (lambda: page.keyboard.press("Escape"), page.get_by_role("dialog").click):
        press(page, "The program after Easy")
        assert page.locator("dialog img").bounding_box()["width"] == 640
        close()
        assert not page.get_by_role("dialog").count()


@pytest.mark.full
def test_on_a_phone_a_transcript_keeps_its_shape_and_next_its_place(page, show):
    page.set_viewport_size(PHONE)
    show(report_page(with_levels((Step("", "-" * 90), Step("1", "-"))), []))
    wide, narrow = (each.bounding_box() for each in page.locator(".transcript pre").all())
    assert wide["height"] == narrow["height"]
    assert_accessible(page)
    page.set_viewport_size(PHONE)
    page.locator(".strip button:visible").first.click()
    button, places = page.get_by_role("button", name="Next"), set()
    for _ in range(6):
        button.click()
        places.add(button.evaluate("button => button.getBoundingClientRect().top + scrollY"))
    assert len(places) == 1


def is_on_screen(page, selector):
    box = page.locator(selector).bounding_box()
    return box["y"] >= -1 and box["y"] + box["height"] <= page.viewport_size["height"] + 1


@pytest.mark.parametrize(("width", "height"), [(360, 640), (740, 340), (568, 300), (1280, 650)])
@pytest.mark.full
def test_the_guide_shows_what_it_does_on_a_small_screen(page, show, width, height):
    page.set_viewport_size({"width": width, "height": height})
    show(play_page(result_of(GREEDY)))
    page.locator("[data-act=show]").evaluate("button => button.scrollIntoView({block: 'end'})")
    press(page, "Show me how")
    assert page.get_by_role("button", name="Show me how", pressed=True).count() == 1
    assert is_on_screen(page, "#status")
    assert is_on_screen(page, ".target")
    page.evaluate("scrollTo(0, 0)")
    take(page, 1)
    assert is_on_screen(page, "#off-line")


@pytest.mark.full
def test_the_play_page_of_a_program_that_remembers_plays_its_own_games(page, show):
    result = played_in_memory(recalls_the_opening, "X")
    assert result.sides["X"].games
    show(play_page(result))
    assert tuple(page.evaluate(EVERY_LINE, "X").values()) == result.sides["X"].lines[:3]


@pytest.mark.full
def test_a_game_that_does_not_count_can_be_stepped_through(page, show):
    show(report_page(not_repeated(), []))
    game = page.locator("#failure-X-unconfirmed")
    assert "is no refutation" in game.inner_text()
    press(game, "Back")
    assert "The opponent, as O, takes" in game.get_by_role("status").inner_text()
    assert_accessible(page)


@pytest.mark.full
def test_a_fix_is_named_at_the_top_with_a_link_that_opens(page, tmp_path):
    engine = tmp_path / "c#1 at 50%25.py"
    engine.write_text((ROOT / "examples/bugs/sign.py").read_text("utf-8"), "utf-8")
    run_here("explain", engine, "--side", "X", "--fix", "--out", tmp_path / "why")
    page.goto((tmp_path / "why" / "report.html").as_uri())
    assert "A fix was found" in page.inner_text(".verdict")
    links = page.get_by_role("link", name=engine.name).evaluate_all("all => all.map(a => a.href)")
    linked = {Path(unquote(urlsplit(href).path)) for href in links}
    assert linked == {tmp_path / "why" / "fixed" / engine.name}
    assert page.inner_text(".diff ins")[1:].strip() in linked.pop().read_text("utf-8")
    lines = page.locator(".diff :is(ins, del, span)")
    assert len(set(lines.evaluate_all("all => all.map(line => getComputedStyle(line).color)"))) == 3
    assert_accessible(page)


@pytest.mark.full
def test_a_report_on_a_program_shows_what_was_not_verified_near_the_top(page, show):
    show(report_page(stored("program-1"), []))
    assert "not offered" in page.inner_text("#sides")
    assert "for two people" in page.inner_text("#left-out")
    assert_accessible(page)


@pytest.mark.full
def test_the_explorer_opens_at_the_set_up_position_that_loses(page, show):
    show(report_page(bad_from_a_set_up_position(), []))
    explorer = page.locator("#explorer")
    assert marks(explorer) == "XOXO....."
    assert "4 lost" in page.inner_text("#sides")
    assert "4 lost" in explorer.inner_text()
    assert "From the set-up position “XOX......”" in explorer.inner_text()


@pytest.mark.full
def test_the_explorer_says_which_squares_are_already_lost(page, show):
    """On a row of five with two to win, O can hold only if X opens at an end."""
    show(report_page(result_of("minimax", "5x1:2", side="O", start="any"), []))
    explorer = page.locator("#explorer")
    assert explorer.get_by_label("already lost").count() == 3
    take(explorer, 2)
    assert "This position is already lost" in explorer.inner_text()
    example = page.get_by_label("Any board").get_attribute("placeholder")
    assert len(example) == 5


@pytest.mark.full
def test_an_impossible_address_starts_a_new_game_and_says_why(page, show):
    show(play_page(result_of("minimax")))
    for address, why in {
        "as=X&moves=0,4,0": "square 0 is taken twice",
        "as=X&moves=0,1": "never takes square 1 there",
        "moves=9": "“9” is no square",
        "moves=<b>%": "“<b>%” is no square",
        "moves=0,4,1,2,3,6,5": "after the game is over",
        "as=constructor": "must be X or O",
        "XXXOOO": "should look like",
    }.items():
        page.evaluate("address => { location.hash = address; }", address)
        page.get_by_role("alert").filter(has_text=why).wait_for()
        assert marks(page) == "........."
    take(page, 0)
    assert not page.get_by_role("alert").count()


@pytest.mark.full
def test_a_strategy_file_plays_its_one_side(page, show):
    show(play_page(result_of(str(SAMPLES / "strategy-1.txt"))), "#as=O")
    assert "not recorded as X" in page.inner_text("#notice")
    assert not page.get_by_role("button", name="Play O").count()


def test_markup_stays_text_in_every_page(page, show, tmp_path):
    result = with_markup()
    show(play_page(result))
    follow_the_guide(page)
    assert MARKUP in status(page)
    assert MARKUP.partition("/")[2] in page.inner_text("h1")
    save_as_class(tmp_path / "all", [result, Unjudged(MARKUP, MARKUP, 2)])
    page.goto((tmp_path / "all" / "report.html").as_uri())
    assert page.inner_text("table").count(MARKUP) == 3
    assert_accessible(page)
    page.get_by_role("link", name=MARKUP).last.click()
    assert page.inner_text("main").count(MARKUP) == 2
    page.get_by_role("link", name="All engines").click()
    page.get_by_role("link", name=MARKUP).first.click()
    assert page.inner_text(".verdict").count(MARKUP) == 2
    assert MARKUP in page.inner_text("#failure-O")
    take(page.locator("#explorer"), 4)
    assert MARKUP in page.inner_text("#explorer")
    claims = [Claim(MARKUP, MARKUP, v, 1.0, MARKUP, "javascript:1") for v in ("failed", "not run")]
    show(suite_page(claims, {MARKUP: "coverage/index.html"}))
    assert page.inner_text("main").count(MARKUP) == 7
    assert set(page.locator("a").evaluate_all("all => all.map(a => a.protocol)")) == {"file:"}
    assert_accessible(page)


def test_the_explorer_counts_lines_and_leads_to_the_loss(page, show):
    show(report_page(result_of(GREEDY), []))
    explorer = page.locator("#explorer")
    assert "318 won, 135 drawn, 4 lost" in explorer.inner_text()
    while "has lost" not in explorer.inner_text():
        explorer.get_by_label("it can lose").first.click()
    press(explorer, "Back")
    assert marks(explorer) == "X.O.O.XOX"
    press(explorer, "Engine as X")
    assert "68 won, 9 drawn, 0 lost" in explorer.inner_text()
    press(page, "Explore from here")
    assert marks(explorer) == "X.O.O...X"


@pytest.mark.full
def test_the_explorer_offers_each_move_of_a_random_engine(page, show):
    show(report_page(moody(), []))
    take(page.locator("#explorer"), 1)
    assert "may take 0 or 2. Pick one. Or it crashes." in page.inner_text("#explorer")


@pytest.mark.full
def test_a_part_of_a_record_keeps_the_losing_game(page, show, monkeypatch):
    monkeypatch.setattr("ttt._report.pages.excerpt.MAX_BYTES", 200)
    show(report_page(result_of(GREEDY), []))
    explorer = page.locator("#explorer")
    assert "keeps 11 of 271 positions" in explorer.inner_text()
    assert "Lines from this board" not in explorer.inner_text()
    take(explorer, 0, 1)
    assert "holds no answer" in explorer.inner_text()
    press(explorer, "Back")
    take(explorer, 8, 6, 3)
    assert "has lost" in explorer.inner_text()


@pytest.mark.full
def test_a_report_from_any_position_explores_a_typed_board(page, show):
    show(report_page(result_of("first-free", start="any"), []))
    explorer = page.locator("#explorer")
    for typed, shown in (("xx-/oo-/---", "It has won"), ("XXX", "not in the record")):
        page.get_by_label("Any board").fill(typed)
        page.keyboard.press("Enter")
        assert shown in explorer.inner_text()
    assert marks(explorer) == "XXXOO...."
    assert_accessible(page)


@pytest.mark.parametrize(
    ("game", "settings", "told"),
    [
        ("3x2:3", {"shard": Shard(2, 6)}, "only the lines of shard 2/6"),
        ("2x2:2", {"checks": ("games",)}, "no record to explore"),
    ],
)
@pytest.mark.full
def test_a_report_says_what_it_lacks(page, show, game, settings, told):
    show(report_page(result_of("first-free", game, **settings), []))
    assert told in page.inner_text("#explorer")
