"""What is served to the browser, tested without one."""

import pytest

from tests.workspaces import lay_out
from ttt._model.arguments import EngineArguments
from ttt._subjects.pages.rewriting import rewritten
from ttt._subjects.pages.sites import Folder, Request, Response


@pytest.mark.parametrize("path", ["/../secret.txt", "/%2e%2e/secret.txt", "/missing.js", "/%00"])
def test_without_the_secret_nothing_outside_the_folder_is_served(tmp_path, path):
    lay_out(tmp_path, {"site/index.html": "", "secret.txt": "secret"})
    site = Folder(tmp_path / "site/index.html", EngineArguments())
    assert site.answer(Request("GET", "/?a=1")).status == 200
    assert site.answer(Request("GET", path)).status == 404


@pytest.mark.parametrize(
    ("script", "base"),
    [("/js/main.js", "/"), ("/my%20game/js/main.js", "/my%20game/"), ("/js/js/main.js", "/js/")],
)
def test_a_build_is_served_where_it_expects_to_be(tmp_path, script, base):
    html = f'<script src="/other.js"></script><script defer src="{script}"></script>'
    site = Folder(
        lay_out(tmp_path, {"index.html": html, "js/main.js": "main"}) / "index.html",
        EngineArguments(),
    )
    assert site.first_path == base
    assert site.answer(Request("GET", base)).body == html.encode()
    assert site.answer(Request("GET", script)).body == b"main"


@pytest.mark.parametrize(
    ("kind", "text", "encoding"),
    [
        ("text/html", '<!-- <meta charset="big5"> --><META CHARSET=GB2312>圈叉😀', "gb18030"),
        ("text/html", '<meta http-equiv="Content-Type" content="a; charset=sjis">丸', "shift_jis"),
        ("text/html; charset=koi8-r", '<meta charset="utf-8">ход', "koi8-r"),
        ("text/html", '<meta charset="gbk">圈', "utf-16"),
        ("text/html", '<meta charset="utf-16">圈', "utf-8"),
        ("text/html", '<meta charset="none">圈', "utf-8"),
        ("text/html", "égalité", "cp1252"),
        ("text/javascript", "'圈叉'", "gbk"),
        ("text/javascript", "'圈叉'", "utf-8"),
        ("text/css", ".叉 {}", "gbk"),
    ],
)
def test_text_is_read_in_its_own_encoding_or_else_in_that_of_its_page(kind, text, encoding):
    response = Response(200, {"content-type": kind}, text.encode(encoding))
    assert rewritten(response, page_encoding="gbk").body.decode() == text


def test_only_javascript_is_rewritten():
    roll = "Math.random() * 2"
    html = f'<script type="text/plain">{roll}</script><SCRIPT integrity="x">{roll}</SCRIPT>'
    text = rewritten(Response(200, {"content-type": "text/html"}, html.encode())).body.decode()
    assert text.count(roll) == text.count("__ttt.operators") == 1
    assert "integrity" not in text
