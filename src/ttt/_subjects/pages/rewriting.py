"""Rewrites the scripts of a page, in files or inline, as is done under node."""

import re
from functools import lru_cache

from ttt._formats.files import decode
from ttt._subjects.pages.sites import Response
from ttt._subjects.runtimes.javascript.rewriting.rolls import rewrite_for_rolls

_SCRIPT = re.compile(r"(<script\b[^>]*>)(.*?)(?=</script)", re.IGNORECASE | re.DOTALL)
_OTHER_LANGUAGE = re.compile(r"""\btype\s*=\s*(?!["']?(module|\w+/javascript))""", re.IGNORECASE)
# A rewritten file no longer has the digest that the page expects of it.
_DIGEST_OF_OWN_FILE = re.compile(r"""\sintegrity\s*=\s*("[^"]*"|'[^']*')""", re.IGNORECASE)


def rewritten(response: Response) -> Response:
    kind = response.headers.get("content-type", "").partition(";")[0]
    if kind == "text/html":
        text = _SCRIPT.sub(_rewrite_element, decode(response.body))
    elif kind.endswith("/javascript"):
        text = _rewrite_script(decode(response.body))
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
