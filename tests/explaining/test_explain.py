"""`ttt explain`, as a user runs it."""

import json
import shutil
import textwrap
import time
from types import SimpleNamespace

import pytest

from tests.readings import loaded
from tests.support import ENGINES, ROOT, need_program, run_here, run_json, write
from ttt import Game, engine
from ttt._explaining.fixing.evasions import line_switched_off
from ttt._explaining.fixing.reloads import Reloads
from ttt._explaining.fixing.sifter import Sifter
from ttt._explaining.fixing.statements import swapped_with_the_next
from ttt._explaining.opening import the_function
from ttt._explaining.source import Edit
from ttt._explaining.survey import asked_first
from ttt._model.arguments import EngineArguments
from ttt._model.claims import NEVER_LOSES
from ttt._subjects.runtimes.protocol import Reload

BUGS = ROOT / "examples" / "bugs"
FULL = pytest.mark.full
BUG_LINES = {
    "sign.py": 27,
    "missing_line.py": 9,
    "not_undone.py": 38,
    "first_best.py": 24,
    "early_return.py": 61,
    "short_sight.py": 25,
    "move_as_score.py": 21,
    "empty_line.py": 11,
}


def assert_is_a_blunder(smallest):
    board, played, holds = smallest["board"], smallest["played"], smallest["holds"]
    safe = [
        cell for cell in engine.free_cells(board) if engine.score(engine.play(board, cell)) <= 0
    ]
    assert holds == safe != []
    assert played not in safe


@FULL
@pytest.mark.parametrize("name", BUG_LINES)
def test_each_sample_gets_a_cause_or_a_small_board_and_a_proved_fix(name, workdir):
    code, found = run_json("explain", BUGS / name, "--fix", "--out", "why")
    assert code == 1
    assert_is_a_blunder(found["smallest"])
    assert found["causes"] or found["smallest"]["board"].count(".") <= 4
    assert found["fix"]["diff"].startswith(f"--- {name}\n")
    assert run_here("verify", workdir / "why/fixed" / name).returncode == 0


def test_a_fix_keeps_the_files_layout_and_leaves_the_file_alone(workdir):
    original = (BUGS / "sign.py").read_bytes().replace(b"\n", b"\r\n")
    path = workdir / "mon moteur \u00e9" / "sign.py"
    path.parent.mkdir()
    path.write_bytes(original)
    done = run_here("explain", path, "--side", "X", "--fix", "--out", "why")
    assert done.returncode == 1
    assert (path.read_bytes(), list(path.parent.iterdir())) == (original, [path])
    mended = (workdir / "why/fixed/sign.py").read_bytes()
    assert mended == original.replace(b"return max(free", b"return min(free") or (
        mended == original.replace(b"lambda i: negamax", b"lambda i: -negamax")
    )
    page = (workdir / "why/report.html").read_text("utf-8")
    for text in ("plays for the other side", "edit at line 27", "need not be the true cause"):
        assert text in " ".join(done.stdout.split())
        assert text in page
    assert "truly:" in done.stdout
    assert run_here("check", "why").returncode == 1


ALWAYS_O = """
from ttt import engine
AI, HUMAN = "O", "X"

def best_move(board):
    text = "".join(board).replace(" ", ".")
    if text.count(AI) == text.count(HUMAN):
        text = text.translate(str.maketrans("XO", "OX"))
    free = engine.free_cells(text)
    return max(free, key=lambda cell: engine.score(engine.play(text, cell)))

if __name__ == "__main__":
    board = [" "] * 9
    board[best_move(board)] = AI
"""


@FULL
def test_an_engine_that_always_has_one_mark_is_watched_and_mended_on_both_sides(workdir):
    (workdir / "engine.py").write_text(ALWAYS_O)
    text = run_here("explain", "engine.py", "--fix").stdout
    assert "truly:" in text.partition("best_move(")[2].partition("A test to paste")[0]
    assert "With this edit" in text


def test_an_edit_that_spoils_the_process_is_not_held_against_the_next(workdir):
    path = write(workdir, "import math\ndef move(b: str, p): return math.floor(perfect(b, p))")
    sound, boards = Reload(path.read_text(), str(path)), ["XX.OO...X"]
    spoiling = Reload(sound.source + "\nmath.floor = None", str(path))
    with loaded(path).pool(seed=0) as pool:
        sifter = Sifter(pool.runners[0], Game(), NEVER_LOSES, time.monotonic() + 60)
        assert not sifter.begin(sound, boards[0], boards)
        assert sifter.first_mistake(spoiling, boards).faulty
        sifter.load(spoiling)
        assert sifter.first_mistake(sound, boards) is None


@FULL
def test_its_calls_are_shown_beside_the_truth_and_the_test_to_paste_fails(workdir):
    shutil.copy(BUGS / "missing_line.py", "engine.py")
    text = run_here("explain", "engine.py", "--side", "O").stdout
    assert "does not see a win along the column 2-5-8" in text
    assert "A fix" not in text
    wrong_calls = [line for line in text.splitlines() if "winner(" in line and "-> None" in line]
    assert any("has won" in line for line in wrong_calls)
    scope = {}
    exec(textwrap.dedent(text.partition("A test to paste\n")[2]), scope)
    with pytest.raises(AssertionError):
        scope["test_holds_on_this_board"]()
    (workdir / "engine.py").write_text(
        (BUGS / "missing_line.py").read_text().replace("5, 7", "5, 8")
    )
    scope["test_holds_on_this_board"]()


@FULL
def test_lines_that_tell_blunders_apart_are_named(workdir):
    code = """
        def move(board: str, player):
            if board == "XX.OO.X..":
                return 8
            if len(board) > 9:
                raise ValueError("never")
            return 2 if board == "X...O...X" else perfect(board, player)
    """
    text = run_here("explain", write(workdir, code), "--side", "O").stdout
    only_on_blunders, _, never = text.partition("none ran these lines")
    assert ": return 8" in only_on_blunders.partition("only the blunders ran")[2]
    assert 'raise ValueError("never")' in never


@FULL
def test_an_illegal_move_is_named_and_its_board_is_shown_whole(workdir):
    code = """
        def choose(cells, player):
            return 0 if "".join(cells) == "X........" else perfect("".join(cells), player)

        def move(board: str, player):
            return choose(list(board), player)
    """
    text = run_here("explain", write(workdir, code), "--side", "O").stdout
    assert "It plays an illegal move after 0. It" in text
    assert f"choose({list('X........')}, 'O') -> 0" in text


def test_a_proved_engine_has_nothing_to_explain_or_mend():
    code, found = run_json("explain", "--side", "X", "--fix")
    assert (code, found["causes"], found["smallest"], found["fix"]) == (0, [], None, None)
    assert "not refuted" in found["remarks"][0]


def test_an_engine_without_source_gets_a_pattern_but_no_fix():
    code, found = run_json("explain", "first-free", "--side", "X", "--fix")
    assert (code, found["causes"][0]["kind"], found["fix"]) == (1, "first-free", None)
    assert_is_a_blunder(found["smallest"])
    assert "Python or JavaScript file" in found["remarks"][0]


@pytest.mark.full
def test_a_search_that_finds_nothing_says_what_it_tried(workdir):
    (workdir / "e.py").write_text("def move(board, player):\n    return board.index('.')\n")
    command = ("explain", "e.py", "--game", "3x2:3", "--side", "O", "--fix")
    text = " ".join(run_here(*command).stdout.split())
    assert "No proved fix was found among" in text
    assert "a sign (2)" in text
    text = run_here(*command, "--max-seconds", "1e-9").stdout
    assert "raise --max-seconds" in " ".join(text.split())


@FULL
@pytest.mark.usefixtures("writable")
def test_code_that_does_not_run_while_it_chooses_is_never_edited_or_run(workdir):
    code = f"""
        def tidy_up(board, player):
            open({str(workdir / "ran")!r}, "w").close()
            return perfect(board, player)

        def move(board: str, player):
            return worst(board, player)
    """
    _, found = run_json("explain", write(workdir, code), "--side", "X", "--fix")
    changed = [line for line in found["fix"]["diff"].splitlines()[2:] if line[:1] in "+-"]
    assert changed
    assert "tidy_up" not in "".join(changed)
    assert not (workdir / "ran").exists()


@FULL
def test_javascript_gets_a_fix_too(workdir):
    need_program("node")
    code = """
        function move(board, player) {
          return free(board).reduce((a, c) => (gain(board, c, player) < gain(board, a, player) ? c : a));
        }
    """  # noqa: E501
    path = write(workdir, code, "engine.js")
    _, found = run_json("explain", path, "--side", "X", "--fix", "--out", "why")
    assert "gain(board, c, player) > gain(board, a, player)" in found["fix"]["diff"]
    assert (workdir / "why/fixed/engine.js").exists()


@pytest.mark.parametrize(
    ("board", "more", "exit_code", "said"),
    [
        ("X../.O./..X", [], 1, "takes the top right corner (2), which loses"),
        ("o../.x./..o", [], 1, "its marks were swapped"),
        (
            "XX./OO./...",
            ["--side", "O"],
            0,
            "As X it takes the right edge (5). No move has a better outcome",
        ),
        ("XX./XO./..O", [], 0, "The game was already lost"),
        ("XO..X...O", [], 0, "That does not lose, but"),
    ],
)
def test_at_one_board(board, more, exit_code, said):
    done = run_here("explain", ENGINES / "greedy.py", "--at", board, *more)
    assert (done.returncode, said in " ".join(done.stdout.split())) == (exit_code, True), (
        done.stdout
    )


def test_at_one_board_as_json_and_in_the_report(workdir):
    code, found = run_json("explain", "minimax", "--at", "....O....", "--out", "why")
    assert (code, found["smallest"], found["at"]["swapped"]) == (0, None, True)
    assert found["at"]["plays"] == [0]
    assert found["at"]["moves"] == {c: "loss" if c in "1357" else "draw" for c in "01235678"}
    assert "On your board" in (workdir / "why/report.html").read_text("utf-8")


def test_a_crash_on_the_board_is_a_blunder_and_stays_text(workdir):
    path = write(workdir, "def move(board: str, player): raise ValueError('\\x1b[31m')")
    done = run_here("explain", path, "--at", "X........")
    assert (done.returncode, "ValueError: \\x1b[31m" in done.stdout) == (1, True)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--at", "XXX/OO./..."], "The game is over"),
        (["--at", "XXX/X../..."], "cannot arise"),
        (["--at", "X........", "--fix"], "Give one of them"),
        (["--game", "4x4"], "limit of 12 cells"),
        (["--fix", "--max-seconds", "0"], "above 0"),
        (["missing.py", "--at", "X........"], "does not exist"),
        ([ROOT / "tests/samples/strategy-1.txt", "--at", "........."], "does not play X"),
    ],
)
def test_bad_input(arguments, cause):
    done = run_here("explain", *arguments)
    assert (done.returncode, cause in done.stderr) == (2, True), done.stderr


def test_solve_takes_a_board_on_which_o_moved_first():
    done = run_here("solve", "OO./X../...", "--json")
    assert json.loads(done.stdout) == {"to_move": "O", "value": "loss", "best": 2, "swapped": True}
    assert "marks were swapped" in done.stderr


CACHED = """
    from ttt.engine import free_cells, is_over, play, winner

    seen = {}

    def value(board):
        if board in seen:
            return seen[board]
        if is_over(board):
            return -1 if winner(board) else 0
        scores = [-value(play(board, cell)) for cell in free_cells(board)]
        best, last = max(scores), scores[-1]
        seen[board] = last
        return best

    def move(board: str, player):
        return min(free_cells(board), key=lambda cell: value(play(board, cell)))
"""
WRONG, RIGHT, OFF = "seen[board] = last", "seen[board] = best", "seen[last] = last"


def line_of(text, part):
    return text[: text.index(part)].count("\n") + 1


def test_an_edit_that_switches_off_a_cache_is_told_from_its_repair(workdir):
    path = write(workdir, CACHED)
    function = the_function(EngineArguments(str(path)), Game())
    (source,), reloads, boards = function.sources, Reloads(function), ["XO.XO...."]
    start = source.text.index(WRONG)
    with function.engine.pool(seed=0) as pool:
        sifter = Sifter(pool.runners[0], Game(), NEVER_LOSES, time.monotonic() + 60)
        edits = [Edit(start, start + len(WRONG), text) for text in (RIGHT, OFF)]
        lines = [line_switched_off(source, edit, reloads, sifter, boards) for edit in edits]
    assert lines == [None, line_of(source.text, "return seen[board]")]


@FULL
def test_a_wrong_value_in_a_cache_is_repaired_and_not_switched_off(workdir):
    _, found = run_json("explain", write(workdir, CACHED), "--side", "O", "--fix")
    assert f"+    {RIGHT}" in found["fix"]["diff"]


@FULL
def test_a_fix_that_only_switches_off_a_cache_says_so(workdir, monkeypatch):
    monkeypatch.setattr("ttt._explaining.fixing.edits.KINDS", {"order": swapped_with_the_next})
    path = write(workdir, CACHED)
    text = " ".join(run_here("explain", path, "--side", "O", "--fix").stdout.split())
    line = line_of(path.read_text(), "return seen[board]")
    assert f"the branch at line {line} then no longer ran" in text


def test_a_board_on_which_it_hangs_is_not_taken_for_a_blunder(workdir):
    code = """
        def move(board: str, player):
            while board == "X...O...X":
                pass
            return perfect(board, player)
    """
    function = the_function(EngineArguments(str(write(workdir, code)), timeout=0.5), Game())
    case = SimpleNamespace(result=SimpleNamespace(game=Game()), claim=NEVER_LOSES)
    assert asked_first(function, "X...O...X", case) is None
    assert asked_first(function, "XX..O....", case).played == {2}
