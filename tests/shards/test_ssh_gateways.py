"""Shards over xdist's ssh gateways, against a real sshd that the test starts on loopback."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.players.test_parts import ages, run_pytest
from tests.shards.test_shards import GREEDY_LINES, counts, sharded
from tests.support import ENGINES, need_program, outcome
from ttt._processes.process_tree import ProcessTree

pytestmark = pytest.mark.full

SERVER = """
ListenAddress 127.0.0.1:{port}
HostKey {folder}/host_key
AuthorizedKeysFile {folder}/user_key.pub
AuthenticationMethods publickey
PidFile none
StrictModes no
"""
CLIENT = """
Host one two
    HostName 127.0.0.1
    Port {port}
    IdentityFile {folder}/user_key
    IdentitiesOnly yes
    UserKnownHostsFile {folder}/known_hosts
    BatchMode yes
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


@pytest.fixture(scope="module")
def gateways(tmp_path_factory):
    """The flags for two gateways. Only a key made for this run can log in."""
    sshd = need_program("sshd", "/usr/sbin/sshd")
    need_program("ssh")
    if os.getuid() == 0:
        Path("/run/sshd").mkdir(mode=0o755, exist_ok=True)  # as Debian's service does at its start
    folder, port = tmp_path_factory.mktemp("ssh"), free_port()
    for key in ("host_key", "user_key"):
        subprocess.run(
            ["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", folder / key], check=True
        )
    host_key = (folder / "host_key.pub").read_text()
    (folder / "known_hosts").write_text(f"[127.0.0.1]:{port} {host_key}")
    (folder / "server").write_text(SERVER.format(port=port, folder=folder))
    (folder / "client").write_text(CLIENT.format(port=port, folder=folder))
    log = folder / "log"
    log.touch()
    with ProcessTree([sshd, "-D", "-f", str(folder / "server"), "-E", str(log)]) as server:
        while "Server listening" not in log.read_text():
            assert server.leader.poll() is None, log.read_text()
            time.sleep(0.05)
        how = f"ssh_config={folder / 'client'}//python={sys.executable}//chdir={folder}"
        yield ["--dist=load", f"--tx=ssh=one//{how}", f"--tx=ssh=two//{how}"]
    assert "Accepted publickey" in log.read_text()


def test_a_sound_engine_is_proved(gateways, workdir):
    done = sharded(*gateways)
    assert (done.returncode, "18 passed" in done.stdout) == (0, True), done.stdout + done.stderr


def test_the_parts_of_a_draw_come_back_and_merge(gateways, workdir):
    done = run_pytest("--ttt-game=5x4:4", "--ttt-out=parts", *gateways)
    assert done.returncode == 0, done.stdout + done.stderr
    made = ages(workdir / "parts")
    assert outcome("solve", "--game", "5x4:4", "--parts", "parts")[0] == 0
    assert ages(workdir / "parts") == made


def test_a_beatable_engine_gets_its_counts(gateways, workdir):
    shutil.copy(ENGINES / "greedy.py", workdir)
    done = sharded(*gateways, "--ttt-engine=greedy.py", "--ttt-out=out")
    assert (done.returncode, "4 failed, 14 passed" in done.stdout) == (1, True), done.stdout
    assert counts(json.loads((workdir / "out" / "result.json").read_text())) == GREEDY_LINES
