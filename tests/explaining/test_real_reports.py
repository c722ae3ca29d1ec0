"""Programs and bugs of the kinds that people post, as `ttt explain` is run on them."""

import textwrap

import pytest

from tests.support import ROOT, need_program, run_here, run_json, write

SAMPLES = ROOT / "tests" / "samples"
REPORTS = SAMPLES / "explaining"
FULL = pytest.mark.full


def said(*arguments):
    return " ".join(run_here("explain", *arguments).stdout.split())


def changes(fix):
    return [" ".join(line.split()) for line in fix["diff"].splitlines()[2:] if line[:1] in "+-"]


def test_a_win_at_once_is_named_though_the_slower_one_is_no_blunder():
    board = ("--at", "O../O.X/.X.", "--side", "O")
    done = run_here("explain", REPORTS / "slow_win/engine.py", *board)
    assert (done.returncode, "(6) wins at once" in done.stdout) == (0, True)
    done = run_here("explain", REPORTS / "slow_win/engine.py", *board, "--claim", "takes-wins")
    assert (done.returncode, "which breaks takes-wins" in done.stdout) == (1, True)


@FULL
def test_a_claim_is_explained_and_fixed():
    command = ("--claim", "takes-wins", "--side", "X", "--fix")
    code, found = run_json("explain", REPORTS / "slow_win/engine.py", *command)
    assert (code, [cause["kind"] for cause in found["causes"]]) == (1, ["slow-wins"])
    assert "0.9 * worth(" in changes(found["fix"])[1]


@FULL
def test_the_search_is_traced_and_fixed_in_another_file(workdir):
    text = said(REPORTS / "two_files/engine.py", "--side", "X", "--fix", "--out", "why")
    assert "worth(" in text.partition("Its own calls")[2].partition("A test to paste")[0]
    assert "edit at line 23 of search.py" in text
    assert "return -1  # The slip" in (workdir / "why/fixed/search.py").read_text()


@FULL
def test_an_answer_that_depends_on_earlier_boards_is_called_that_and_its_test_fails():
    text = run_here("explain", REPORTS / "cached_bound/engine.py", "--side", "O").stdout
    assert "Its answer depends on what it was asked before" in text
    assert "Its own calls" not in text
    scope = {}
    exec(textwrap.dedent(text.partition("A test to paste\n")[2]), scope)
    with pytest.raises(AssertionError):
        scope["test_holds_in_this_game"]()


@FULL
def test_an_edit_is_not_proved_where_a_named_rule_cannot_be_judged():
    claims = ("--claim", "never-loses", "--claim", "names-result")
    text = said(
        REPORTS / "two_files/engine.py", "--side", "X", *claims, "--fix", "--max-seconds", 8
    )
    assert "ttt verify could not prove that" in text
    assert "With this edit" not in text
    assert "The search stopped after 8 s" in text


@FULL
def test_a_cached_bound_is_fixed():
    _, found = run_json("explain", REPORTS / "cached_bound/engine.py", "--side", "O", "--fix")
    assert found["fix"]["line"] in range(25, 33)  # those of its cache and its cut


@FULL
@pytest.mark.parametrize("name", ["page_no_draw", "page_mode", "page_paints"])
def test_a_page_gets_the_search_that_it_calls_and_a_score_for_a_draw(name):
    need_program("chromium")
    done = run_here("explain", REPORTS / name / "index.html", "--fix")
    assert "It loses the game" in done.stderr
    assert "It chooses its moves in bestMove" in done.stdout
    assert "+    if (open().length === 0) return 0;" in done.stdout
    assert "ttt verify proves the program" in " ".join(done.stdout.split())


@FULL
def test_one_level_of_a_page_is_fixed():
    need_program("chromium")
    text = said(SAMPLES / "playing/page_levels", "--level", "Hard", "--fix")
    assert "It chooses its moves in hardMove" in text
    assert "edit at line 17 of script.js" in text
    assert "+ if (free(b).length === 0 || depth >= 9) return 0;" in text


GAME = """
    import functools

    @functools.cache
    def best_move(board, mark):
        return perfect(board, "O") if mark == "O" else board.rindex(".")

    board = "." * 9
    level = input("Level (easy/hard): ")
    while "." in board and not any(board[s] in ("XXX", "OOO") for s in STREAKS):
        cell = int(input("Cell (1-9): ")) - 1
        if board[cell] == ".":
            board = board[:cell] + "X" + board[cell + 1:]
            if "." in board and not any(board[s] == "XXX" for s in STREAKS):
                cell = best_move(board, "X") if level == "hard" else board.index(".")
                board = board[:cell] + "O" + board[cell + 1:]
            print(*(" ".join(board[top:top + 3]) for top in (0, 3, 6)), sep="\\n")
"""
STREAKS = "\n    from ttt.engine import CLASSIC, streaks\n    STREAKS = streaks(CLASSIC)\n"


@FULL
def test_a_wrong_argument_is_fixed_where_the_strongest_level_passes_it(workdir):
    _, found = run_json("explain", write(workdir, STREAKS + GAME), "--fix", "--out", "why")
    assert found["function"] == "engine.py:best_move"
    assert changes(found["fix"])[1].startswith('+ cell = best_move(board, "O") if level')
    assert run_here("verify", "why/adapter.py", "--side", "O").returncode == 1


@FULL
def test_the_call_of_a_program_that_cannot_be_judged_whole_is_saved_and_proved(workdir):
    game = GAME.replace('input("Level (easy/hard): ")', '"hard"')
    game = game.replace("print(*(", "os.urandom(1); print(*(")
    source = "\n    import os" + STREAKS + game.replace('(board, "X")', '(board, "O")')
    done = run_here("explain", write(workdir, source), "--out", "why")
    text = " ".join(done.stdout.split())
    assert (done.returncode, "It chooses its moves in best_move" in text) == (4, True)
    assert "ttt verify DIR/adapter.py --side O" in text
    assert run_here("verify", "why/adapter.py", "--side", "O").returncode == 0
