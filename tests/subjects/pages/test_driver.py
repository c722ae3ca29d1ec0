"""The driver for pages, a few lines at a time."""

import io

import psutil
import pytest
from PIL import Image

from tests.screens import PROGRAMS, STYLES, board, choices, keypad_at, page, play, serving
from ttt._model.errors import BadInput, GaveUp

GRID = """<style>td { width: 50px; height: 50px }</style>
<table onclick="play(event.target)"><tr><td><td><td><tr><td><td><td><tr><td><td><td></table>
<script>
const lowest = () => [...document.querySelectorAll("td")].find((cell) => !cell.textContent);
function play(cell) { if (!cell.textContent) { cell.textContent = "X"; reply(); } }
</script>"""


def grid_page(folder, more):
    (folder / "index.html").write_text(GRID + more, encoding="utf-8")
    return folder / "index.html"


def test_a_table_is_played_by_imitated_and_by_real_clicks_and_leaves_no_process():
    earlier = set(psutil.Process().children(recursive=True))
    with page(PROGRAMS / "page_table" / "index.html") as screen:
        assert choices(screen) == ["You", "Computer"]
        assert not screen.keypads(lambda: screen.start("e"))
        keypad = keypad_at(screen, ["computer"])
        assert board(play(screen, keypad, [], ["Computer"])) == "....t...."

        rolled = play(screen, keypad, [4], ["You"], script="e2")
        assert (board(rolled), rolled.rolls.widths) == ("....m.t..", (4,))
        repeated = play(screen, keypad, [4], ["You"], script=rolled.rolls.script)
        assert board(repeated) == "....m.t.."

        wiped = play(screen, keypad, [1, 2], ["Computer"])
        assert (board(wiped), wiped.text) == ("tmm.t...t", "I win")
        lost = play(screen, keypad, [0, 8, 6, 3], ["You"], faithful=True)
        assert (board(lost), lost.text) == ("m.tmt.mtm", "You win")
        started = set(psutil.Process().children(recursive=True)) - earlier

    middle_left = Image.open(io.BytesIO(lost.picture)).convert("L").crop((25, 115, 80, 170))
    assert middle_left.getextrema()[0] < 100, "the picture must show the last mark, not the wipe"
    assert not psutil.wait_procs(started, timeout=30)[1]


@pytest.mark.full
def test_menus_lead_through_a_form_to_another_page_and_its_dialog():
    with page(STYLES / "menus.html") as screen:
        assert choices(screen) == ["highest", "Sound", "Play"]
        assert choices(screen, ["Play"]) == ["Cancel (Will you begin?)"]
        menu = ["highest", "Play", "Cancel"]
        keypad = keypad_at(screen, menu)
        for faithful in (False, True):
            seen = play(screen, keypad, [0, 1], menu, faithful=faithful)
            assert (board(seen), seen.state) == ("mm....ttt", "ended")


def test_another_origin_is_blocked_unless_the_network_is_allowed(tmp_path):
    (tmp_path / "reply.js").write_text('function reply() { lowest().textContent = "O"; }')
    with serving(tmp_path) as (other, asked):
        needs_it = grid_page(tmp_path, f'<script src="{other}/reply.js"></script>')
        with page(needs_it) as screen:
            seen = play(screen, keypad_at(screen), [4], faithful=True)
        assert asked == []
        assert seen.state == "crashed"
        assert f"{other}/reply.js" in str(seen.excuse)
        assert "--allow-network" in str(seen.excuse)

        with page(needs_it, allow_network=True) as screen:
            assert board(play(screen, keypad_at(screen), [4])) == "t...m...."
        assert set(asked) == {"/reply.js"}  # once for each time that the page loads


def test_a_page_from_an_address_that_asks_its_server_cannot_be_proved(tmp_path):
    (tmp_path / "game").mkdir()
    (tmp_path / "mark.txt").write_text("O")
    asks = """<script>async function reply() {
      while (document.querySelector("td").textContent === "X");
      lowest().textContent = await (await fetch("/mark.txt")).text();
    }</script>"""
    grid_page(tmp_path / "game", asks.replace('"td"', '"tr:last-child td"'))
    with serving(tmp_path) as (address, _), page(f"{address}/game") as screen:
        keypad = keypad_at(screen)
        seen = play(screen, keypad, [4])
        assert board(seen) == "t...m...."
        assert "a server's answer" in str(seen.rolls.unenumerated)
        stuck = screen.start("e", keypad)
        screen.timeout = 0.3
        with pytest.raises(GaveUp, match="still busy"):
            stuck.act(keypad[6][0], "e")
    with pytest.raises(BadInput, match="No page came from"):
        page(address)


def test_colours_are_marks_and_highlights_are_not():
    with page(STYLES / "highlights.html") as screen:
        keypad = keypad_at(screen)
        for faithful in (False, True):
            seen = play(screen, keypad, [4, 3, 8], faithful=faithful)
            assert board(seen) == "tttmm...m"
            assert (seen.rolls.widths, seen.rolls.unenumerated) == ((), None)


@pytest.mark.full
def test_a_drawing_with_no_element_for_a_place_and_a_late_opening():
    with page(STYLES / "svg.html") as screen:
        assert board(play(screen, keypad_at(screen), [4, 8])) == "ttt.m...m"


@pytest.mark.full
def test_a_canvas_with_a_drawn_menu_and_a_banner_over_the_last_move():
    with page(STYLES / "banner.html") as screen:
        assert choices(screen) == ["Start"]
        keypad = keypad_at(screen, ["Start"])
        for faithful in (False, True):
            assert (
                board(play(screen, keypad, [4, 3, 8], ["Start"], faithful=faithful)) == "tttmm...m"
            )


@pytest.mark.full
@pytest.mark.parametrize(
    ("reply", "source"),
    [
        ("crypto.getRandomValues(new Uint8Array(1)); mark()", "crypto.getRandomValues"),
        ("Math.sin(Math.random()); mark()", "a random number"),
        (
            'const worker = new Worker(URL.createObjectURL(new Blob(["onmessage = () => postMessage(1)"])));'  # noqa: E501
            "worker.onmessage = mark; worker.postMessage(0)",
            "a web worker",
        ),
    ],
)
def test_chance_that_is_out_of_sight_is_reported(tmp_path, reply, source):
    script = f'const mark = () => (lowest().textContent = "O"); function reply() {{ {reply} }}'
    with page(grid_page(tmp_path, f"<script>{script}</script>")) as screen:
        seen = play(screen, keypad_at(screen), [4])
    assert board(seen) == "t...m...."
    assert source in str(seen.rolls.unenumerated)


def test_a_page_finds_the_files_above_it_and_its_errors_name_them_plainly(tmp_path):
    (tmp_path / "site").mkdir()
    (tmp_path / "reply.js").write_text('function reply() { lowest().textContent = "O"; }')
    scripts = '<script src="../reply.js"></script><script>null.x</script>'
    with page(grid_page(tmp_path / "site", scripts)) as screen:
        assert board(play(screen, keypad_at(screen), [4])) == "t...m...."
        with screen.start("e", faithful=True) as session:
            assert "at index.html:" in session.seen.error
