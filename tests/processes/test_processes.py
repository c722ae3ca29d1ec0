"""The layer that starts processes. These tests are also run on Windows, by test_under_wine.py."""

import os
import subprocess
import sys
import time
from contextlib import closing, suppress

import psutil
import pytest

from ttt._model.errors import BadInput
from ttt._processes.process import Ended, Process, Silent
from ttt._processes.process_tree import ProcessTree, run_to_end
from ttt._processes.system.threaded_pipes import NamedPipe, ThreadedPipes

PYTHON = [sys.executable, "-S", "-u", "-c"]
LONG = 60  # seconds, for what is expected to come
ECHO_ON_OWN_PIPES = """
import sys
requests, replies = (int(name) if name.isdigit() else name for name in sys.argv[1:])
requests, replies = open(requests, "rb"), open(replies, "wb", buffering=0)
print("noise, and no input:", repr(sys.stdin.read()))
for line in requests: replies.write(line)
"""
# It prints its own id and those of two children, of which one leaves its process group.
WITH_CHILDREN = """
import os, subprocess, sys, time
sleep = [sys.executable, "-S", "-c", "import time; time.sleep(600)"]
children = [subprocess.Popen(sleep, start_new_session=leaves) for leaves in (False, True)]
print(os.getpid(), *(child.pid for child in children))
time.sleep(600)
"""


def fifo(path, our_mode):
    """Stands in for a named pipe of Windows."""
    os.mkfifo(path)
    return NamedPipe(
        str(path), lambda: os.open(path, our_mode), lambda: os.close(os.open(path, os.O_RDWR))
    )


@pytest.fixture(params=["native"] if sys.platform == "win32" else ["native", "threaded"])
def start(request, monkeypatch, tmp_path):
    """Starts Python code. Other systems try the pipes that Windows uses, as well as their own."""

    def threaded(own_pipes):
        if not own_pipes:
            return ThreadedPipes(None)
        return ThreadedPipes(
            (fifo(tmp_path / "requests", os.O_WRONLY), fifo(tmp_path / "replies", os.O_RDONLY))
        )

    def start(code, own_pipes=False):
        process = Process([*PYTHON, code], own_pipes=own_pipes, max_line=10**6, cwd=None, env={})
        return closing(process)

    if request.param == "threaded":
        monkeypatch.setattr("ttt._processes.process.open_pipes", threaded)
    return start


def survivors(pids):
    """Those that do not end in time. They are killed, so that a failing test leaves nothing."""
    deadline = time.monotonic() + LONG / 2
    while (found := [pid for pid in pids if is_running(pid)]) and time.monotonic() < deadline:
        time.sleep(0.02)
    for pid in found:
        psutil.Process(pid).kill()
    return found


def is_running(pid):
    with suppress(psutil.NoSuchProcess):
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    return False


def test_prints_stay_out_of_a_hosts_own_pipes(start):
    with start(ECHO_ON_OWN_PIPES, own_pipes=True) as process:
        for line in (b"short \r \x1a", b"long" * 100_000):
            process.send(line)
            assert process.receive(LONG) == [line]
        process.close(patience=LONG)
    assert "noise, and no input: ''" in process.output


def test_a_process_that_has_closed_its_pipes_is_given_time_to_finish(start, tmp_path):
    saved = tmp_path / "saved"
    code = f"import os, time; os.close(1); time.sleep(0.2); open({str(saved)!r}, 'w').close()"
    with start(code) as process:
        process.close(patience=LONG)
    assert saved.exists()


def test_a_host_that_dies_before_it_opens_its_pipes_has_ended(start):
    with start("raise SystemExit('no luck')", own_pipes=True) as process:
        process.send("hello")
        with pytest.raises(Ended, match="exited with status 1") as ended:
            process.receive(LONG)
    assert (ended.value.killed, "no luck" in process.output) == (False, True)


def test_neither_sending_nor_receiving_waits_on_a_deaf_process(start):
    with start("import time; time.sleep(600)") as process:
        process.send("x" * 10**6)
        with pytest.raises(Silent):
            process.receive(0.05)
        process.kill()
        with pytest.raises(Ended) as ended:
            process.receive(LONG)
        assert (ended.value.killed, process.left_unread()) == (True, True)


def test_last_words_come_before_the_end(start):
    with start("print(input().upper(), end='')") as process:
        process.send("bye")
        assert process.receive(LONG) == [b"BYE"]
        with pytest.raises(Ended, match="status 0"):
            process.receive(LONG)
        assert not process.left_unread()


def test_the_end_is_seen_though_a_child_holds_the_pipes(start):
    with start(
        WITH_CHILDREN.replace("(False, True)", "[False]").removesuffix("time.sleep(600)\n")
    ) as one:
        pids = [int(word) for word in one.receive(LONG)[0].split()]
        with pytest.raises(Ended):
            one.receive(LONG)
    assert not survivors(pids)


def test_a_flood_is_cut_into_lines_and_can_be_stopped(start):
    with start("while True: print('y' * 9999, end='')") as process:
        assert 10**6 < len(process.receive(LONG)[0]) < 2 * 10**6
    assert process.tree.leader.returncode is not None


def test_closing_ends_the_whole_group(start):
    with start(WITH_CHILDREN) as process:
        pids = [int(word) for word in process.receive(LONG)[0].split()]
        assert [is_running(pid) for pid in pids] == [True] * 3
    assert not survivors(pids)


@pytest.mark.covers_children
def test_the_group_ends_when_ttt_is_killed_outright():
    code = f"""
import sys, time
from ttt._processes.process_tree import ProcessTree
tree = ProcessTree({[*PYTHON, WITH_CHILDREN]!r}, stdout=sys.stdout)
time.sleep(600)
"""
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE) as parent:
        pids = [int(word) for word in parent.stdout.readline().split()]
        parent.kill()
    assert (len(pids), survivors(pids)) == (3, [])


def test_a_tool_is_run_to_its_end_or_its_deadline(tmp_path):
    code = "import os; print(os.environ['WORD'], os.listdir()); raise SystemExit('failed')"
    status, output = run_to_end([*PYTHON, code], timeout=LONG, cwd=tmp_path, env={"WORD": "hi"})
    assert (status, output.split()) == (1, ["hi", "[]", "failed"])
    assert run_to_end([*PYTHON, "import time; time.sleep(600)"], timeout=0.05).status is None


@pytest.mark.parametrize("command", [["no-such-program"], [sys.executable, "a\0b"]])
def test_a_command_that_cannot_start_leaves_nothing_behind(command):
    before = psutil.Process().children()
    with pytest.raises(BadInput, match="Cannot run"):
        ProcessTree(command)
    assert set(psutil.Process().children()) <= set(before)
