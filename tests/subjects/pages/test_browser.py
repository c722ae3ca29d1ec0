"""Starting the browser, and keeping it to itself."""

import shutil
import socket
import sys
from contextlib import suppress

import psutil
import pytest

from tests.screens import PROGRAMS, STYLES, page
from tests.support import need_program
from tests.workspaces import lay_out
from ttt._model.errors import BadInput, GaveUp
from ttt._subjects import pages
from ttt._subjects.pages import browser


def test_no_extra_and_no_browser_each_name_the_next_step(monkeypatch):
    monkeypatch.setattr(browser, "_PROGRAMS", ("true",) if shutil.which("true") else ())
    monkeypatch.setattr(browser, "_CHANNELS", ("msedge-canary",))
    with page(STYLES / "svg.html") as screen, pytest.raises(BadInput, match="install chromium"):
        screen.start("e")
    monkeypatch.setattr(pages, "find_spec", lambda _: None)
    with pytest.raises(BadInput, match=r"\[pages\]"):
        page(STYLES / "svg.html")


@pytest.mark.full
def test_a_tab_that_crashes_is_named_at_once():
    earlier = set(psutil.Process().children(recursive=True))
    with page(PROGRAMS / "page_table" / "index.html") as screen, screen.start("e") as session:
        for process in set(psutil.Process().children(recursive=True)) - earlier:
            with suppress(psutil.NoSuchProcess):
                if "--type=renderer" in " ".join(process.cmdline()):
                    process.kill()
        for _ in range(2):  # as for each thread that was playing
            with pytest.raises(GaveUp, match="tab crashed"):
                session.act("You", "e")
        with screen.start("e") as again:
            assert again.seen.state == "waiting"


@pytest.mark.full
@pytest.mark.parametrize("allow_network", [False, True])
def test_webrtc_sends_nothing_unless_the_network_is_allowed(tmp_path, allow_network):
    with socket.socket(type=socket.SOCK_DGRAM) as listener:
        listener.bind(("127.0.0.1", 0))
        listener.settimeout(20 if allow_network else 2)
        script = f"""<script>
            const servers = [{{ urls: "stun:127.0.0.1:{listener.getsockname()[1]}" }}];
            const link = new RTCPeerConnection({{ iceServers: servers }});
            link.createDataChannel("moves");
            link.setLocalDescription();
        </script>"""
        index = lay_out(tmp_path, {"index.html": script}) / "index.html"
        heard = b""
        with page(index, allow_network=allow_network) as screen, screen.start("e", faithful=True):  # noqa: SIM117
            with suppress(TimeoutError):
                heard = listener.recv(100)
    assert bool(heard) == allow_network


@pytest.mark.skipif(sys.platform != "linux", reason="it needs sh")
def test_a_browser_without_its_sandbox_is_named_and_not_started_unasked(tmp_path, monkeypatch):
    script = f"""#!/bin/sh
case "$*" in *--no-sandbox*) exec {need_program("chromium", "chromium-browser")} "$@";; esac
echo 'No usable sandbox! If this is a Debian system, install chromium-sandbox' >&2; exit 1"""
    (lay_out(tmp_path, {"browser": script}) / "browser").chmod(0o755)
    monkeypatch.setattr(browser, "_PROGRAMS", (str(tmp_path / "browser"),))
    monkeypatch.setattr(browser, "_CHANNELS", ())
    monkeypatch.setattr(browser, "_is_root", lambda: False)
    with page(PROGRAMS / "page_table" / "index.html") as screen:
        with pytest.raises(BadInput, match=r"no user namespaces.*TTT_NO_BROWSER_SANDBOX=1"):
            screen.start("e")
        monkeypatch.setenv("TTT_NO_BROWSER_SANDBOX", "1")
        with screen.start("e") as session:
            assert session.seen.state == "waiting"
