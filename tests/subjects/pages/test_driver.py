"""The driver for pages, a few lines at a time."""

import io
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from PIL import Image

from tests.screens import PROGRAMS, STYLES, arrive, board, choices, keypad_at, page, play, serving
from tests.support import SAMPLES
from ttt._model.errors import BadInput, GaveUp
from ttt._processes.system import ProcessGroup

GRID = """<style>td { width: 50px; height: 50px }</style>
<table onclick="play(event.target)"><tr><td><td><td><tr><td><td><td><tr><td><td><td></table>
<script>
const lowest = () => [...document.querySelectorAll("td")].find((cell) => !cell.textContent);
function play(cell) { if (!cell.textContent) { cell.textContent = "X"; reply(); } }
</script>"""


def grid_page(folder, more):
    (folder / "index.html").write_text(GRID + more, encoding="utf-8")
    return folder / "index.html"


def test_a_table_is_played_by_imitated_and_by_real_clicks_and_leaves_nothing(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    ProcessGroup().close()  # the first group starts ttt's guard, which lasts as long as ttt does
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
    assert list(tmp_path.rglob("*")) == []


@pytest.mark.full
def test_games_are_played_side_by_side_on_a_page_that_waits_for_a_service_worker():
    with page(SAMPLES / "playing" / "waits_for_worker.html") as screen:
        keypad = keypad_at(screen)
        with ThreadPoolExecutor(2) as threads:
            seen = threads.map(lambda cell: play(screen, keypad, [cell, 8]), [0, 4, 5, 6])
            assert list(map(board, seen)) == ["mtt.....m", "tt..m...m", "tt...m..m", "tt....m.m"]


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


@pytest.mark.full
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


@pytest.mark.full
def test_only_rolls_that_fill_a_whole_sound_are_noise(tmp_path):
    script = """<script>function reply() {
      const isFull = document.querySelector("td").textContent;
      const samples = new AudioBuffer({ length: 50, sampleRate: 8000 }).getChannelData(0);
      for (let at = 0; at < (isFull ? 50 : 49); at++) samples[at] = Math.random() * 2 - 1;
      if (Math.random() < 0.5) document.title = "heads";
      lowest().textContent = "O";
    }</script>"""
    with page(grid_page(tmp_path, script)) as screen:
        keypad = keypad_at(screen)
        filled, unfilled = (play(screen, keypad, [cell]).rolls for cell in (0, 4))
    assert (filled.widths, filled.unenumerated) == ((2,), None)
    assert "seemed to be for a sound" in str(unfilled.unenumerated)


@pytest.mark.full
def test_selected_options_have_the_words_of_their_actions(tmp_path):
    controls = """<select><option>Easy<option>Hard</select>
    <label><input type="radio" name="mark" checked>Cross</label>
    <label><input type="radio" name="mark">Ring</label>
    <button class="mode--active">Alone</button> <button class="inactive">Together</button>
    <button aria-pressed="true">Easy</button>"""
    with page(grid_page(tmp_path, controls)) as screen:
        assert choices(screen) == ["Hard", "Ring", "Alone", "Together", "Easy (2)"]
        with arrive(screen) as session:
            assert session.seen.selected == ("Easy", "Cross", "Alone", "Easy (2)")
            session.act("Hard", "e")
            assert session.act("Ring", "e").selected == ("Hard", "Ring", "Alone", "Easy (2)")


@pytest.mark.full
def test_scripts_and_styles_are_in_the_encoding_of_their_page(tmp_path):
    files = {
        "index.html": f'<meta charset="gbk">{GRID}<link rel="stylesheet" href="a.css">'
        '<script src="a.js"></script><button>开始</button>',
        "a.css": ".叉 { display: none }",
        "a.js": """document.write('<button class="叉">x</button><button>困难</button>');""",
    }
    for name, text in files.items():
        (tmp_path / name).write_bytes(text.encode("gbk"))
    with page(tmp_path / "index.html") as screen:
        assert choices(screen) == ["困难", "开始"]


def test_a_page_finds_the_files_above_it_and_its_errors_name_them_plainly(tmp_path):
    (tmp_path / "site").mkdir()
    (tmp_path / "reply.js").write_text('function reply() { lowest().textContent = "O"; }')
    scripts = '<script src="../reply.js"></script><script>null.x</script>'
    with page(grid_page(tmp_path / "site", scripts)) as screen:
        assert board(play(screen, keypad_at(screen), [4])) == "t...m...."
        with screen.start("e", faithful=True) as session:
            assert "at index.html:" in session.seen.error


@pytest.mark.full
def test_the_empty_text_that_a_canvas_draws_in_a_free_cell_is_no_control(tmp_path):
    (tmp_path / "index.html").write_text("""<canvas></canvas><script>
        const pen = document.querySelector("canvas").getContext("2d");
        ["Play", "", " "].forEach((words, place) => pen.fillText(words, 60 * place, 50));
    </script>""")
    with page(tmp_path / "index.html") as screen:
        assert choices(screen) == ["Play"]
