"""What is served to the browser, tested without one."""

import pytest

from tests.workspaces import lay_out
from ttt._subjects.pages.rewriting import rewritten
from ttt._subjects.pages.sites import Folder, Request, Response


@pytest.mark.parametrize("path", ["/../secret.txt", "/%2e%2e/secret.txt", "/missing.js", "/%00"])
def test_without_the_secret_nothing_outside_the_folder_is_served(tmp_path, path):
    lay_out(tmp_path, {"site/index.html": "", "secret.txt": "secret"})
    site = Folder(tmp_path / "site/index.html")
    assert site.answer(Request("GET", "/?a=1")).status == 200
    assert site.answer(Request("GET", path)).status == 404


def test_only_javascript_is_rewritten():
    roll = "Math.random() * 2"
    html = f'<script type="text/plain">{roll}</script><SCRIPT integrity="x">{roll}</SCRIPT>'
    text = rewritten(Response(200, {"content-type": "text/html"}, html.encode())).body.decode()
    assert text.count(roll) == text.count("__ttt.operators") == 1
    assert "integrity" not in text
