"""Rewrites the scripts of a page, in files or inline, as is done under node. All become UTF-8."""

import re
from contextlib import suppress
from functools import lru_cache

import webencodings

from ttt._subjects.pages.sites import Response
from ttt._subjects.runtimes.javascript.rewriting.rolls import rewrite_for_rolls

_SCRIPT = re.compile(r"(<script\b[^>]*>)(.*?)(?=</script)", re.IGNORECASE | re.DOTALL)
_OTHER_LANGUAGE = re.compile(r"""\btype\s*=\s*(?!["']?(module|\w+/javascript))""", re.IGNORECASE)
# A rewritten file no longer has the digest that the page expects of it.
_DIGEST_OF_OWN_FILE = re.compile(r"""\sintegrity\s*=\s*("[^"]*"|'[^']*')""", re.IGNORECASE)
_CHARSET = re.compile(r"""charset\s*=\s*["']?\s*([\w:.-]+)""", re.IGNORECASE)
_META_OR_COMMENT = re.compile(r"<!--.*?-->|(<meta\b[^>]*>)", re.IGNORECASE | re.DOTALL)
# As in a browser. Real UTF-16 is known by its byte-order mark, and GB18030 includes GBK.
_READ_AS = {"utf-16le": "utf-8", "utf-16be": "utf-8", "gbk": "gb18030"}
UNDECLARED = "windows-1252"  # as browsers have it. It keeps any two texts apart


def kind_of(response: Response) -> str:
    return response.headers.get("content-type", "").partition(";")[0]


def declared_encoding(response: Response) -> str | None:
    """The first that a browser knows, in the headers or else in a page's <meta>."""
    places = [response.headers.get("content-type", "")]
    if kind_of(response) == "text/html":
        places += _META_OR_COMMENT.findall(response.body.decode("latin-1"))
    for label in _CHARSET.findall(" ".join(places)):
        if encoding := webencodings.lookup(label):
            return _READ_AS.get(encoding.name, encoding.name)
    return None


def _text_of(response: Response, page_encoding: str) -> str:
    """A file that names no encoding is in that of its page, unless it is valid UTF-8."""
    encoding = declared_encoding(response)
    if encoding is None:
        with suppress(UnicodeDecodeError):
            return response.body.decode("utf-8-sig")
    text, _ = webencodings.decode(response.body, encoding or page_encoding)
    return text


def rewritten(response: Response, page_encoding: str = UNDECLARED) -> Response:
    kind = kind_of(response)
    if kind == "text/html":
        text = _SCRIPT.sub(_rewrite_element, _text_of(response, UNDECLARED))
    elif kind.endswith("/javascript"):
        text = _rewrite_script(_text_of(response, page_encoding))
    elif kind == "text/css" and page_encoding not in ("utf-8", UNDECLARED):
        text = _text_of(response, page_encoding)
    else:
        return response
    headers = {**response.headers, "content-type": f"{kind}; charset=utf-8"}
    return Response(response.status, headers, text.encode())


def _rewrite_element(script: re.Match[str]) -> str:
    tag, source = script.groups()
    if _OTHER_LANGUAGE.search(tag):
        return script[0]
    if "//" not in tag:
        tag = _DIGEST_OF_OWN_FILE.sub("", tag)
    return tag + _rewrite_script(source)


@lru_cache(maxsize=256)
def _rewrite_script(source: str) -> str:
    return rewrite_for_rolls(source)
