"""A workspace by itself: what is read there, what is written, and what the next run finds."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import SAMPLES, first_in_ci, need_program
from tests.workspaces import OLD_FILES, digest_of, lay_out, run_in
from ttt._model.arguments import EngineArguments
from ttt._model.errors import BadInput, GaveUp
from ttt._processes import folders
from ttt._subjects.surroundings import workspaces_for
from ttt._subjects.workspace import mounter, overlay
from ttt._subjects.workspace.workspaces import Workspaces

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="it needs sh, and Linux's links")


def shell(workspace, script):
    return run_in(workspace, "sh", "-c", script)


@pytest.mark.covers_children
@pytest.mark.parametrize("place", first_in_ci("far/away/files", "üser's/project/files"))
@pytest.mark.parametrize("language", ["python", "node"])
@pytest.mark.usefixtures("each_workspace")
def test_files_behave_as_real_ones_and_the_real_ones_stay(tmp_path, language, place):
    is_python = language == "python"
    tool = sys.executable if is_python else need_program("node")
    folder = lay_out(tmp_path / "üser's", {"project/x": ""}) / "project"
    name = "operations.py" if is_python else "operations.js"
    script = shutil.copy(SAMPLES / "file_operations" / name, folder)
    really = lay_out(tmp_path / "really", OLD_FILES)
    expected = subprocess.run([tool, script, really], capture_output=True, text=True, check=True)
    top = lay_out(tmp_path / place, OLD_FILES)
    before = digest_of(tmp_path)
    workspaces = Workspaces(folder, language, [folder / name])
    for _game in range(2):
        workspace = workspaces.take()
        printed = run_in(workspace, *([] if is_python else [tool]), script, top)
        assert printed.splitlines() == expected.stdout.splitlines()
        workspaces.give_back(workspace)
    assert digest_of(tmp_path) == before


@pytest.mark.skipif(sys.platform == "win32", reason="links need rights there")
@pytest.mark.usefixtures("each_workspace")
def test_a_write_through_a_link_is_private_too(tmp_path):
    code = """\
for name in ("score", "data/score"):
    print(open(name, "a").write("new"), open(name).read())
"""
    lay_out(tmp_path, {"a/game/game.py": code, "far/score": "old", "far/data/score": "old"})
    for name in ("score", "data"):
        (tmp_path / "a/game" / name).symlink_to(tmp_path / "far" / name)
    before = digest_of(tmp_path)
    workspace = Workspaces(tmp_path / "a/game", "python").take()
    assert run_in(workspace, tmp_path / "a/game/game.py").split() == ["3", "oldnew"] * 2
    assert digest_of(tmp_path) == before


@linux_only
@pytest.mark.usefixtures("each_workspace")
def test_what_python_leaves_to_c_or_to_another_program_is_private_too(tmp_path):
    code = """\
import ctypes, os
ctypes.CDLL(None).unlink(os.path.join(os.path.dirname(__file__), "a.txt").encode())
os.system("echo new > b.txt")
print(open("b.txt").read())
"""
    before = digest_of(lay_out(tmp_path, {"game.py": code, **OLD_FILES}))
    assert run_in(Workspaces(tmp_path, "python").take(), tmp_path / "game.py").strip() == "new"
    assert digest_of(tmp_path) == before


@pytest.mark.covers_children
@pytest.mark.usefixtures("copies")
def test_a_write_that_cannot_be_redirected_is_refused(tmp_path):
    code = f"""\
import io
try: io.FileIO({str(tmp_path / "a.txt")!r}, "w")
except OSError as error: print(error)
"""
    before = digest_of(lay_out(tmp_path, {"game.py": code, **OLD_FILES}))
    assert "a.txt" in run_in(Workspaces(tmp_path, "python").take(), tmp_path / "game.py")
    assert digest_of(tmp_path) == before


@linux_only
@pytest.mark.usefixtures("each_workspace")
def test_changes_pass_to_another_workspace_and_are_undone(tmp_path):
    workspaces = Workspaces(lay_out(tmp_path, OLD_FILES), "other")
    first, listing = workspaces.take(), "grep -r . . | sort; find . -type d | sort"
    untouched = shell(first, listing)
    assert first.changes() == {}
    shell(first, "echo new >> a.txt; rm b.txt; rm -r gone other; mkdir gone new; echo new > new/g")
    changed = shell(first, listing)
    second = workspaces.take(first.changes())
    assert shell(second, listing) == changed != untouched
    shell(second, "echo more >> a.txt")
    assert shell(first, listing) == changed
    workspaces.give_back(second)
    assert shell(workspaces.take(), listing) == untouched


@linux_only
@pytest.mark.parametrize("script", ["ln -s {} link", "mkfifo pipe", "truncate -s 11M a.txt"])
@pytest.mark.usefixtures("each_workspace")
def test_changes_that_cannot_be_read_are_not_passed_on(tmp_path, script):
    workspaces = Workspaces(lay_out(tmp_path, OLD_FILES), "other")
    workspace = workspaces.take()
    untouched = shell(workspace, "ls; cat a.txt")
    shell(workspace, script.format(tmp_path))
    assert workspace.changes() is None
    workspaces.give_back(workspace)
    assert shell(workspaces.take(), "ls; cat a.txt") == untouched


@linux_only
@pytest.mark.usefixtures("each_workspace")
def test_undoing_never_follows_a_link_to_the_users_files(tmp_path):
    before = digest_of(lay_out(tmp_path, {"game/deep/a.txt": "old", "precious/a.txt": "mine"}))
    workspaces = Workspaces(tmp_path / "game", "other")
    workspace = workspaces.take()
    shell(workspace, f"rm -r deep; ln -s {tmp_path / 'precious'} deep")
    workspaces.give_back(workspace)
    assert shell(workspaces.take(), "cat deep/a.txt") == "old"
    assert digest_of(tmp_path) == before


@pytest.mark.usefixtures("overlays")
def test_under_an_overlay_even_a_full_path_is_private(tmp_path):
    before = digest_of(lay_out(tmp_path, {"a/game/x": "", "far/score": "old"}))
    workspace = Workspaces(tmp_path / "a/game", "other").take()
    assert shell(workspace, f"cd {tmp_path}/far; echo new >> score; cat score") == "oldnew\n"
    assert digest_of(tmp_path) == before


@pytest.mark.usefixtures("overlays")
def test_what_no_overlay_covers_is_read_only(tmp_path, monkeypatch):
    lay_out(tmp_path, {"game/x": "", "far/score": "old"})
    monkeypatch.setenv("HOME", str(tmp_path / "game"))
    monkeypatch.setattr(overlay, "_layers_in", lambda *_: [tmp_path / "game"])
    workspace = Workspaces(tmp_path / "game", "other").take()
    assert "Read-only" in shell(workspace, "touch x && rm ../far/score || true")


@pytest.mark.covers_children
@pytest.mark.usefixtures("overlays")
def test_the_mounter_goes_on_after_a_plan_that_it_cannot_mount(tmp_path):
    lay_out(tmp_path, {"own/x": "", "game/score": "old"})
    plan = overlay.plan_for(tmp_path / "game", [str(tmp_path / "own")])
    missing = str(tmp_path / "missing")
    impossible = plan._replace(layers=[missing], needed=[missing])
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-P", mounter.__file__], **pipes) as process:

        def ask(*requests):
            print(*map(json.dumps, requests), sep="\n", file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        assert ask(impossible._asdict()) is None
        descriptors = ask(plan._asdict())
        score = Path(f"/proc/{process.pid}/fd/{descriptors[1]}{tmp_path}/game/score")
        score.write_text("new")
        assert (score.read_text(), (tmp_path / "game/score").read_text()) == ("new", "old")
        assert ask(descriptors, impossible._asdict()) is None
        assert not score.exists()


@linux_only
@pytest.mark.covers_children
@pytest.mark.usefixtures("each_workspace")
def test_a_process_takes_its_open_files_on_to_another_workspace(tmp_path):
    code = """\
import os, sys
from ttt._subjects.workspace.inside import entering
os.close(1), os.close(2)  # the test's own file for them has no name
log = open("log", "a", buffering=1)
entering.move_on(sys.argv[1])
log.write(f" {entering.can_move_on()}\\n")
with open("database", "w+"):
    log.write(f"{entering.can_move_on()}\\n")
"""
    workspaces = Workspaces(lay_out(tmp_path, {"game.py": code, "log": "old"}), "python")
    first, second = workspaces.take(), workspaces.take()
    run_in(first, tmp_path / "game.py", second.entrance.as_text())
    assert first.changes() == {}
    logs = [file for path, file in second.changes().items() if path.name == "log"]
    assert [log.content.split() for log in logs] == [[b"old", b"True", b"False"]]


@linux_only
@pytest.mark.parametrize("name", ["../../far/book", "$HOME/.cache/book", "past the limit"])
@pytest.mark.usefixtures("copies")
def test_a_file_that_a_copy_lacks_is_named_if_it_is_looked_for(tmp_path, monkeypatch, name):
    files = ["a/game/.hidden/near", "a/game/past the limit", "far/book", "home/.cache/book"]
    lay_out(tmp_path, dict.fromkeys([*files, "a/game/first"], "old"))
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    if "limit" in name:
        monkeypatch.setattr(folders, "MOST_FILES", 1)
    workspace = Workspaces(tmp_path / "a/game", "other").take()
    assert shell(workspace, "cat first; cat no-such-file 2>/dev/null || true") == "old"
    workspace.require_nothing_missed()
    shell(workspace, f'test -e "{name}" || true')
    with pytest.raises(GaveUp, match=f"looked for {tmp_path}/(far|home/.cache|a/game/past the)"):
        workspace.require_nothing_missed()


@linux_only
@pytest.mark.usefixtures("copies")
def test_a_copy_has_what_is_hidden_or_named(tmp_path):
    files = dict.fromkeys(["a/game/.hidden/book", "a/data/book", "far/book.txt", "disk/5.txt"], "1")
    lay_out(
        tmp_path,
        {
            **files,
            "a/game/game.c": 'fopen("../../far/book.txt", "r"); join("..", "data"); "link/%d.txt"',
        },
    )
    (tmp_path / "a/game/empty").mkdir()
    (tmp_path / "a/game/link").symlink_to(tmp_path / "disk")
    workspace = Workspaces(tmp_path / "a/game", "other", [tmp_path / "a/game/game.c"]).take()
    assert shell(workspace, "cat .hidden/book ../data/book ../../far/book.txt link/5.txt") == "1111"
    assert shell(workspace, "touch empty/log; ls empty") == "log\n"


@pytest.mark.usefixtures("each_workspace")
def test_writes_are_real_only_where_the_user_has_asked(tmp_path, monkeypatch):
    code = "import sys\nfor folder in sys.argv[1:]: open(folder + '/log', 'w').close()"
    lay_out(tmp_path, {"game/game.py": code, "logs/x": ""})
    monkeypatch.setenv("TTT_WRITABLE", str(tmp_path / "logs"), prepend=os.pathsep)
    workspace = Workspaces(tmp_path / "game", "python").take()
    run_in(workspace, tmp_path / "game/game.py", tmp_path / "logs", tmp_path)
    assert list(tmp_path.rglob("log")) == [tmp_path / "logs/log"]


@pytest.mark.usefixtures("each_workspace")
def test_a_program_that_is_not_there_is_named(tmp_path):
    with pytest.raises(BadInput, match="Cannot run 'no-such-program'"):
        run_in(Workspaces(tmp_path, "other").take(), "no-such-program")


@pytest.mark.parametrize(
    ("files", "starts_in"),
    [
        (["data/book.txt"], "."),
        (["src/data/book.txt"], "src"),
        (["data/book.txt", "src/data/book.txt"], "src"),
        (["data/book.txt", "src/scores.txt"], "src"),
        (["data/book.txt", "src/data/notes.md"], "."),
        ([], "src"),
    ],
)
@pytest.mark.parametrize(
    "opening",
    [
        "open('data/book.txt')",
        "open(os.path.join('data', 'book.txt'))",
        "open(f'data/{name}.txt')",
        "glob('data/b*')",
        "open('data/b%cok.txt' % 'o')",
        "import settings",
    ],
)
def test_a_program_starts_where_the_files_that_it_names_are_found(
    workdir, files, starts_in, opening
):
    source = f"{opening}\nopen('scores.txt'); run('brain.py')"
    sources = {"src/game.py": source, "src/brain.py": "", "settings.py": "BOOK = 'data/book.txt'"}
    lay_out(workdir, {**sources, **dict.fromkeys(files, "")})
    workspace = workspaces_for(workdir / "src/game.py", workdir / "src", EngineArguments()).take()
    assert Path(workspace.entrance.folder) == workspace.place_of(workdir / starts_in)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_files_that_it_finds_by_its_own_path_do_not_say_where_it_starts(workdir, encoding):
    source = "open(Path(__file__).with_name('book.json')); open('réglages/level.txt')"
    lay_out(workdir, {"src/book.json": "", "réglages/level.txt": ""})
    (workdir / "src/game.py").write_text(source, encoding)
    workspace = workspaces_for(workdir / "src/game.py", workdir / "src", EngineArguments()).take()
    assert Path(workspace.entrance.folder) == workspace.place_of(workdir)


@pytest.mark.usefixtures("each_workspace", "writable")
def test_an_edit_is_private_even_in_a_folder_where_writes_are_real(tmp_path):
    game = lay_out(tmp_path, {"game.py": "print('mine')"}) / "game.py"
    workspace = Workspaces(tmp_path, "python", [game], [(game, "print('edited')")]).take()
    assert game.read_text() == "print('mine')"
    assert run_in(workspace, game).strip() == "edited"
