"""Where a page's files come from: a folder, or the user's own server."""

import mimetypes
import os
import re
import secrets
from collections.abc import Mapping
from contextlib import closing
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple
from urllib.parse import quote, unquote, urlsplit

from ttt._formats.files import decode, explaining_os_errors
from ttt._model.arguments import EngineArguments
from ttt._model.errors import BadInput

_SECONDS_TO_ANSWER = 15
_REQUEST_HEADERS = ("accept", "content-type", "cookie", "sec-fetch-dest")
_RESPONSE_HEADERS = ("content-type", "location", "set-cookie")
# Python's own table, since on Windows the registry may call a script plain text.
_TYPES = mimetypes.MimeTypes()
_SCRIPT_FROM_THE_ROOT = re.compile(r"""<script\b[^>]*\ssrc=["']?/(\w[^"'\s>?#]*)""", re.IGNORECASE)


class Request(NamedTuple):
    method: str
    path: str  # with the query
    headers: Mapping[str, str] = MappingProxyType({})  # their names are in lower case
    body: bytes = b""


class Response(NamedTuple):
    status: int
    headers: Mapping[str, str] = MappingProxyType({})
    body: bytes = b""


class Folder:
    """The page is served under its whole path, so that `../data/book.json` is found from it.

    That path follows a secret, since any user of this machine may ask the server. Without the
    secret, as in `/assets/app.js`, only the page's own folder is served.

    A page that was built for a server, as by React's tools, is served where it expects to be.
    """

    host = None

    def __init__(self, page: Path, arguments: EngineArguments) -> None:
        self._edits = {path.resolve(): text for path, text in arguments.edits}
        self._notes = arguments.call_notes
        page = page.resolve()
        self._folder = page.parent
        self._secret = f"/{secrets.token_hex(16)}/"
        self.first_path = self._secret + quote(page.relative_to(page.anchor).as_posix())
        self._base = _base_of(page)
        if self._base:
            self.first_path = quote(self._base + ("" if page.name == "index.html" else page.name))

    def answer(self, request: Request) -> Response:
        path = unquote(urlsplit(request.path).path)
        if self._notes and path == f"/{self._notes.parent.name}" and self._notes.exists():
            with self._notes.open("ab") as notes:
                notes.write(request.body)
            return Response(HTTPStatus.OK)
        root = Path(self._folder.anchor) if path.startswith(self._secret) else self._folder
        path = path.removeprefix(self._secret).removeprefix(self._base)
        try:
            file = Path(os.path.normpath(root / path.lstrip("/")))
            if file.is_dir():
                file /= "index.html"
            if not file.is_relative_to(root) or not file.is_file():
                return Response(HTTPStatus.NOT_FOUND)
            content = file.read_bytes()
        except (OSError, ValueError):
            return Response(HTTPStatus.NOT_FOUND)
        kind = _TYPES.guess_type(file.name)[0] or "application/octet-stream"
        if edited := self._edits.get(file.resolve()):
            kind, content = f"{kind}; charset=utf-8", edited.encode()
        return Response(HTTPStatus.OK, {"content-type": kind}, content)


def _base_of(page: Path) -> str:
    """Gives /game/ if the page names its js/main.js as /game/js/main.js, and else nothing."""
    with explaining_os_errors("read", page):
        html = decode(page.read_bytes())
    if "../" in html:  # it needs the folders above it, which a server's root does not have
        return ""
    for address in _SCRIPT_FROM_THE_ROOT.findall(html):
        parts = unquote(address).split("/")
        for count in range(len(parts)):
            if os.path.isfile(page.parent.joinpath(*parts[count:])):
                return "/".join(["", *parts[:count], ""])
    return ""


class Address:
    def __init__(self, address: str) -> None:
        parts = urlsplit(address)
        self.host = parts.netloc
        self.first_path = parts._replace(scheme="", netloc="", path=parts.path or "/").geturl()
        self._origin = f"{parts.scheme}://{parts.netloc}"
        self._connect = HTTPSConnection if parts.scheme == "https" else HTTPConnection
        first = self.answer(Request("GET", self.first_path, {"accept": "text/html"}))
        if first.status >= HTTPStatus.BAD_REQUEST:
            raise BadInput(
                f"No page came from {address} (status {first.status}). "
                "Start its server and check the address, or give the page's file."
            )

    def answer(self, request: Request) -> Response:
        sent = {name: value for name, value in request.headers.items() if name in _REQUEST_HEADERS}
        try:
            with closing(self._connect(self.host, timeout=_SECONDS_TO_ANSWER)) as connection:
                connection.request(request.method, request.path, request.body or None, sent)
                answer = connection.getresponse()
                body = answer.read()
        except (OSError, HTTPException, ValueError):
            return Response(HTTPStatus.BAD_GATEWAY)
        headers = {name: answer.headers[name] for name in _RESPONSE_HEADERS if answer.headers[name]}
        if "location" in headers:
            headers["location"] = headers["location"].removeprefix(self._origin)
        return Response(answer.status, headers, body)


Site = Folder | Address
