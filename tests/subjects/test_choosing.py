"""What a verdict is about: which program a file or a folder holds, or else which function."""

import json
import shlex
import sys

import pytest

import ttt
from tests.readings import by_position
from tests.support import MINIMAX_LINES, SAMPLES, first_in_ci, offered_commands, run_here, write
from ttt._model.arguments import Calling, EngineArguments
from ttt._model.errors import BadInput
from ttt._model.game import Game
from ttt._model.results import Shard
from ttt._model.settings import Settings
from ttt._subjects.choosing import candidates_for
from ttt._subjects.functions.loading.load import load

PAGE = "<script src='game.js'></script>"
JAVA = "class A { public static void main(String[] a) {} }"
QUICKLY = ("--side=X", "--checks=exhaustive")
NATIVE = "def move(board, player): return perfect(board, player)\n"
GUESSED = "def best_move(cells, mark): return perfect(''.join(cells[:] + []), mark)\n"
TEMPLATE = """
def initial_state(): return [[None] * 3 for _ in range(3)]
def text(rows): return "".join(cell or "." for row in rows for cell in row)
def player(rows): return "OX"[text(rows).count(".") % 2]
def minimax(rows): return divmod(perfect(text(rows), player(rows)), 3)
actions = result = lambda *_: None
"""
# It moves first, takes the first free cell, and never calls the perfect function beside it.
GAME = """
if __name__ == "__main__":
    from ttt import engine
    board = "." * 9
    while not engine.is_over(board):
        is_its_turn = engine.to_move(board) == "X"
        board = engine.play(board, board.index(".") if is_its_turn else int(input("0-8: ")))
        print(board[:3], board[3:6], board[6:], "", sep="\\n")
    print("Game over.")
"""
UNPLAYABLE = "if __name__ == '__main__': input('Ready?')"
DEMO = "if __name__ == '__main__': print('It takes no input(), and plays', perfect('.' * 9, 'X'))"


def candidates(target, game=None, settings=None, **how):
    return candidates_for(
        EngineArguments(target and str(target), **how), game, settings or Settings()
    )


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
    assert candidates(folder_of(tmp_path, files)).program.entry == tmp_path / entry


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
    found = candidates(folder / "game.js")
    assert (found.program, found.page.entry) == (None, folder / "play.html")
    assert candidates("http://localhost:1/").program.kind == "page"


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


# The rows of the table of subjects, in order


@pytest.mark.parametrize("kind", ["built-in", "stored", "callable", "named", "command"])
def test_what_can_only_be_a_function_is_one(tmp_path, kind):
    path = write(tmp_path, NATIVE + GAME)
    arguments = {
        "built-in": EngineArguments("minimax"),
        "stored": EngineArguments(str(SAMPLES / "strategy-1.txt")),
        "callable": EngineArguments(lambda board, player: 0),
        "named": EngineArguments(f"{path}:move"),
        "command": EngineArguments(cmd=shlex.join([sys.executable, str(path)])),
    }[kind]
    assert candidates_for(arguments, None, Settings()) == (None, (arguments,), None)


def test_a_command_is_a_program_only_with_the_flag(tmp_path):
    command = shlex.join([sys.executable, str(write(tmp_path, GAME))])
    found = candidates(None, cmd=command, program=True)
    assert (found.program.kind, found.program.folder, found.functions) == ("command", tmp_path, ())


@pytest.mark.parametrize(
    "how",
    [
        {"function": True},
        {"options": {"depth": 1}},
        {"settings": Settings(start="any")},
        {"game": Game(4, 4, 4)},
        {"settings": Settings(shard=Shard(1, 2))},
        {"calling": Calling(board="flat")},
    ],
    ids=["--function", "--option", "--from any", "--game", "--shard", "a calling flag"],
)
@pytest.mark.parametrize("is_a_folder", [False, True], ids=["file", "folder"])
def test_a_flag_for_functions_passes_over_the_program(tmp_path, how, is_a_folder):
    path = write(tmp_path, NATIVE + GAME)
    target = tmp_path if is_a_folder else path
    assert candidates(target).program.entry == path
    found = candidates(target, **how)
    assert (found.program, [each.engine for each in found.functions]) == (None, [str(path)])


def test_a_game_is_played_on_its_own_side_and_not_the_native_move_beside_it(workdir):
    write(workdir, NATIVE + GAME)
    done = run_here("verify", "engine.py", "--checks=exhaustive", "--out=out")
    assert done.stdout.startswith("REFUTED  the program engine.py")
    assert "--function" in done.stdout
    sides = json.loads((workdir / "out" / "result.json").read_text())["sides"]
    assert {mark: side["through"] for mark, side in sides.items()} == {"X": "program"}
    assert "83 lines won, 16 drawn, 58 lost" in done.stdout


@pytest.mark.full
def test_with_function_the_move_beside_a_weak_game_is_proved(tmp_path):
    result = by_position(write(tmp_path, NATIVE + GAME), "X", function=True)
    assert (result.verdict, result.sides["X"].lines) == ("proved", MINIMAX_LINES["X"])


def test_a_side_that_the_program_does_not_offer_is_refused(tmp_path):
    refused = run_here("verify", write(tmp_path, NATIVE + GAME), "--side=O")
    assert (refused.returncode, "--function" in refused.stderr) == (2, True)


@pytest.mark.parametrize(
    ("code", "subject"),
    first_in_ci(
        (GUESSED + DEMO, "best_move(board, me)"),
        (NATIVE, "move(board, player)"),
        (TEMPLATE, "minimax(board)"),
    ),
    ids=["guessed, beside a demo", "native", "a template"],
)
def test_a_file_with_no_game_is_its_function(workdir, code, subject):
    write(workdir, code)
    done = run_here("verify", "engine.py", *QUICKLY, "--scope=positions")
    assert done.stdout.startswith(f"PROVED  the function engine.py:{subject} never loses")
    assert "not the program" not in done.stdout


@pytest.mark.parametrize("code", first_in_ci(NATIVE, TEMPLATE), ids=["native", "a template"])
def test_a_settled_call_is_judged_where_the_game_cannot_be_played(tmp_path, code):
    result = by_position(write(tmp_path, code + UNPLAYABLE), "X")
    assert (result.verdict, result.sides["X"].through) == ("proved", "function")
    assert [note.kind for note in result.notes] == ["program-not-played"]


def test_a_guessed_call_gives_no_verdict_there_but_offers_its_command(tmp_path):
    path = write(tmp_path, GUESSED + UNPLAYABLE)
    done = run_here("verify", path, *QUICKLY)
    assert (done.returncode, "best_move(board, me)" in " ".join(done.stdout.split())) == (4, True)
    (command,) = offered_commands(done.stdout)
    assert (command[1], "--args=board,me" in command) == (f"{path}:best_move", True)


def test_with_program_no_function_stands_in(tmp_path):
    with pytest.raises(BadInput, match="cannot be played"):
        ttt.verify(write(tmp_path, NATIVE + UNPLAYABLE), program=True)


def test_both_reasons_are_given_where_neither_will_do(tmp_path):
    with pytest.raises(BadInput, match=r"cannot be played(?s:.*)Nor can a function"):
        ttt.verify(folder_of(tmp_path, {"game.py": "input('Ready?')"}) / "game.py")


# Other commands pick the same subject


@pytest.mark.parametrize(
    ("moves", "exit_code", "words"),
    [
        ("0,3,1,2,4,8,5,6,7", 0, "follows the line and wins"),
        ("0,4,1,2,3,6", 1, "Game over."),
        ("0,4", 0, "Next it plays 1"),
        ("0,4,8", 0, "at move 3 it plays 1, not 8"),
    ],
)
def test_replay_plays_the_program(tmp_path, moves, exit_code, words):
    done = run_here("replay", write(tmp_path, NATIVE + GAME), "--side", "X", "--moves", moves)
    assert (done.returncode, words in done.stdout) == (exit_code, True)


def test_play_plays_the_program(tmp_path, monkeypatch):
    path = write(tmp_path, NATIVE + GAME)
    typed = iter(["3", "undo", "8", "new", "4", "2", "6"])
    monkeypatch.setattr("ttt._cli.playing.terminal._read", lambda _: next(typed))
    assert "You win. The moves were 0,4,1,2,3,6." in run_here("play", path).stdout
    assert run_here("play", path, "--as", "X").returncode == 2
