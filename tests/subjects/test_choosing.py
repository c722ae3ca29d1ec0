"""Which program a file or a folder holds, and whether a program or a function is judged."""

import json
import re

import pytest

import ttt
from tests.program_driver import InProcess, counts
from tests.program_writer import COUNTS, Style
from tests.support import run_here
from ttt._subjects.choosing import options_for
from ttt._subjects.functions.loading.load import load
from ttt._model.arguments import EngineArguments
from ttt._model.errors import BadInput
from ttt._verifying.run import refuse_to_shard_a_program

BEST = "engine.move(board, engine.to_move(board))"
STARTS = Style(starter="program")
WALK = {"checks": "exhaustive", "jobs": 1}
FUNCTION = """\
from ttt import engine

def best_move(board, mark):
    return engine.move(''.join(board).replace(' ', '.'), mark)
"""
PAGE = "<script src='game.js'></script>"
JAVA = "class A { public static void main(String[] a) {} }"


@pytest.fixture
def saved(tmp_path, monkeypatch):
    """Saves a program, which is then played inside the test."""

    def open_screen(program, _arguments):
        return InProcess(program.entry.read_text().replace("__name__", "'__main__'"))

    def save(source):
        (tmp_path / "game.py").write_text(source)
        return tmp_path / "game.py"

    monkeypatch.setattr("ttt._verifying.program.open_screen", open_screen)
    return save


def beside_a_function(source):
    inline = re.search(r"def choose.*\n    return (.*)", source)
    if inline:  # so that there is only one function to find
        source = source.replace(inline[0], "").replace("choose(board)", f"({inline[1]})")
    return FUNCTION + source.replace("\nplay()", "\nif __name__ == '__main__': play()")


def folder_of(tmp_path, files):
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    return tmp_path


@pytest.mark.parametrize(
    ("files", "entry"),
    [
        ({"cli.py": "import ui.ask", "ui/ask.py": "input()", "test_ui.py": "input()"}, "cli.py"),
        ({"main.py": "input()", "old.py": "input()", "venv/a.py": "input()"}, "main.py"),
        ({"a.js": "require('./lib/b')", "lib/b.js": "process.stdin"}, "a.js"),
        ({"src/A.java": JAVA, "src/B.java": "class B {}"}, "src/A.java"),
        ({"index.html": PAGE, "game.js": "", "server.js": "process.stdin"}, "index.html"),
        ({"index.html": "<script src='a.jsx'>", "dist/index.html": PAGE}, "dist/index.html"),
    ],
)
def test_the_program_in_a_folder_is_found(tmp_path, files, entry):
    options = options_for(EngineArguments(str(folder_of(tmp_path, files))), None)
    assert options.program.entry == tmp_path / entry


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"notes.txt": ""}, "no program in it"),
        ({"a.py": "input()", "b.py": "input()"}, "several programs"),
        ({"src/App.jsx": ""}, "Build the app"),
        ({"index.html": "<script type=module src='/a.jsx'>"}, "Build the app"),
    ],
)
def test_a_folder_with_no_one_program_is_refused(tmp_path, files, words):
    with pytest.raises(BadInput, match=words):
        ttt.verify(folder_of(tmp_path, files))


def test_a_script_has_its_page_and_an_address_is_one(tmp_path):
    folder = folder_of(tmp_path, {"play.html": PAGE, "game.js": ""})
    options = options_for(EngineArguments(str(folder / "game.js")), None)
    assert (options.program, options.page.entry) == (None, folder / "play.html")
    assert options_for(EngineArguments("http://localhost:1/"), None).program.kind == "page"


@pytest.mark.parametrize(
    ("how", "words"),
    [
        ({"engine": "minimax", "program": True}, "need a program"),
        ({"program": True, "function": True}, "flags of one kind"),
        ({"menu": ["1\n2"]}, "one line"),
        ({"function": True}, "no function that ttt can call"),
        ({"game": "4x4:4"}, "played on 3x3:3"),
        ({"engine": None, "cmd": "'", "program": True}, "--cmd cannot be read"),
        ({"engine": None, "cmd": "", "program": True}, "--cmd is empty"),
    ],
)
def test_flags_that_do_not_fit_are_refused(tmp_path, how, words):
    with pytest.raises(BadInput, match=words):
        ttt.verify(**{"engine": folder_of(tmp_path, {"A.java": JAVA}) / "A.java", **how})


def test_what_needs_a_function_refuses_a_program(tmp_path):
    with pytest.raises(BadInput, match="is a whole program"):
        load(EngineArguments(str(folder_of(tmp_path, {"A.java": JAVA}) / "A.java")))


def test_the_program_decides_its_side_and_the_function_fills_the_other(saved):
    path = saved(beside_a_function(STARTS._replace(engine="first-free").source))
    result = ttt.verify(f"{path}", **WALK)
    assert counts(result) == {"X": COUNTS["first-free"]["X"], "O": COUNTS["minimax"]["O"]}
    assert [side.through for side in result.sides.values()] == ["program", "function"]
    assert [note.kind for note in result.notes] == ["function-is-sound"]
    assert ttt.verify(path, side="X", function=True, **WALK).verdict == "proved"
    with pytest.raises(BadInput, match="always moves first"):
        ttt.verify(path, side="O", program=True, **WALK)


def test_the_function_serves_where_the_program_cannot_be_played(saved):
    path = saved(beside_a_function("def play(): input('Ready?')\nplay()"))
    result = ttt.verify(path, side="X", **WALK)
    assert (result.verdict, result.sides["X"].through) == ("proved", "function")
    assert [note.kind for note in result.notes] == ["program-not-played"]
    refuse_to_shard_a_program(EngineArguments(str(path)), None)
    assert "follows the line" in run_here("replay", path, "--moves", "0,4").stdout
    with pytest.raises(BadInput, match="cannot be played"):
        ttt.verify(path, program=True)


def test_both_reasons_are_given_where_neither_will_do(saved):
    with pytest.raises(BadInput, match=r"cannot be played(?s:.*)Nor can a function"):
        ttt.verify(saved("input('Ready?')"))


def test_a_native_move_is_judged_as_it_stands_unless_it_only_crashes(saved):
    program = beside_a_function(STARTS._replace(engine="first-free").source).replace(FUNCTION, "")
    path = saved(f"{program}\ndef move(board, player): return {BEST}")
    result = ttt.verify(path, side="X", **WALK)
    assert result.sides["X"].through == "function"
    assert "add --program" in result.notes[-1].text
    path = saved(f"{program}\ndef move(board: str, player: str): return [][0]")
    assert counts(ttt.verify(path, **WALK)) == {"X": COUNTS["first-free"]["X"]}


HANDS_IT_A_LIST = f"""
from ttt import engine

def move(board, player):
    board = ''.join(board)
    return {BEST}

def play():
    board = ['.'] * 9
    while not engine.is_over(''.join(board)):
        print(board[:3], board[3:6], board[6:], sep='\\n')
        if engine.to_move(''.join(board)) == 'X':
            board[int(input('0-8: '))] = 'X'
        else:
            board[move(board, 'O') if 'O' in board else board.index('.')] = 'O'
    print(board[:3], board[3:6], board[6:], sep='\\n')

if __name__ == '__main__': play()
"""


def test_a_move_that_its_program_hands_a_list_is_not_native(saved):
    path = saved(HANDS_IT_A_LIST)
    side = ttt.verify(path, side="O", **WALK).sides["O"]
    assert (side.verdict, side.through) == ("refuted", "program")
    with pytest.raises(BadInput, match="does not take every move"):
        ttt.verify(path, function=True)


def test_nor_is_it_blamed_for_an_answer_that_its_program_decodes(saved):
    source = HANDS_IT_A_LIST.replace("return engine.move", "return 2**engine.move")
    source = source.replace("'O') if 'O' in board else board.index('.')", "'O').bit_length() - 1")
    with pytest.raises(BadInput):
        ttt.verify(saved(source), function=True)


def test_a_program_is_not_sharded(saved):
    path = saved(beside_a_function(STARTS.source))
    refused = run_here("verify", path, "--shard", "1/2")
    assert (refused.returncode, "--function" in refused.stderr) == (2, True)
    with pytest.raises(BadInput, match="not split into shards"):
        refuse_to_shard_a_program(EngineArguments(str(path)), None)


def test_its_proof_is_saved_and_checked(saved, tmp_path):
    out = tmp_path / "proof"
    done = run_here("verify", saved(STARTS.source), "--program", "--json", "--out", out)
    assert json.loads(done.stdout)["sides"]["X"]["through"] == "program"
    assert run_here("check", out).returncode == 0


@pytest.mark.parametrize(
    ("moves", "exit_code", "words"),
    [
        ("0,3,1,2,4,8,5,6,7", 0, "follows the line and wins"),
        ("0,4,1,2,3,6", 1, "Game over."),
        ("0,4", 0, "Next it plays 1"),
        ("0,4,8", 0, "at move 3 it plays 1, not 8"),
    ],
)
def test_replay_plays_the_program(saved, moves, exit_code, words):
    path = saved(STARTS._replace(engine="first-free").source)
    done = run_here("replay", path, "--program", "--side", "X", "--moves", moves)
    assert (done.returncode, words in done.stdout) == (exit_code, True)


def test_play_plays_the_program_in_the_terminal_and_on_a_page(saved, tmp_path, monkeypatch):
    path = saved(Style(engine="first-free", starter="asks").source)
    typed = iter(["4", "2", "undo", "8", "new", "0", "3", "6"])
    monkeypatch.setattr("ttt._cli.playing.terminal._read", lambda _: next(typed))
    assert "You win. The moves were 0,1,3,2,6." in run_here("play", path, "--program").stdout
    level = "weak = input('Level (1-2): ') == '1'\n"
    path = saved(level + STARTS._replace(engine=f"board.index('.') if weak else {BEST}").source)
    assert "PROVED" in run_here("play", path, "--program", "--out", tmp_path / "page.html").stdout
    assert run_here("play", path, "--program", "--as", "X").returncode == 2
