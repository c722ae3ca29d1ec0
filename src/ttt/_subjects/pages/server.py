"""Serves the user's page on loopback, with its scripts rewritten so that rolls can be enumerated.

It is also the browser's only proxy, unless the network is allowed. So every request comes here,
and one for any other origin is refused.
"""

import threading
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

from ttt._subjects.pages.rewriting import UNDECLARED, declared_encoding, kind_of, rewritten
from ttt._subjects.pages.sites import Request, Response, Site

STAGE_PATH = "/.ttt-stage"
_BLANK_PATH = "/.ttt-blank"
_STAGE = Path(__file__).with_name("stage.html")


class Server(ThreadingHTTPServer):
    def __init__(self, site: Site) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.site = site
        self._page_encoding = UNDECLARED
        self.host = f"127.0.0.1:{self.server_port}"
        self.origin = f"http://{self.host}"
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def answer(self, request: Request, host: str) -> Response:
        purpose = request.headers.get("sec-fetch-dest")
        if host not in (self.host, self.site.host) or purpose == "serviceworker":
            return Response(HTTPStatus.FORBIDDEN)
        if request.path == STAGE_PATH:
            return Response(HTTPStatus.OK, {"content-type": "text/html"}, _STAGE.read_bytes())
        if request.path == _BLANK_PATH:
            return Response(HTTPStatus.OK, {"content-type": "text/html"})
        response = self.site.answer(request)
        if purpose == "empty" and "x-ttt-page" not in request.headers:
            return response  # the page's own code asked, so the answer may differ each time
        if kind_of(response) == "text/html" and response.status == HTTPStatus.OK:
            self._page_encoding = declared_encoding(response) or UNDECLARED
        if purpose != "worker":
            response = rewritten(response, self._page_encoding)
        return response._replace(headers={**response.headers, "cache-control": "max-age=86400"})

    def close(self) -> None:
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    server: Server

    def handle(self) -> None:
        with suppress(ConnectionError):  # the browser may lose interest at any moment
            super().handle()

    def do_GET(self) -> None:
        address = urlsplit(self.path)
        path = address._replace(scheme="", netloc="").geturl()
        headers = {name.lower(): value for name, value in self.headers.items()}
        body = self.rfile.read(int(headers.get("content-length", 0)))
        host = address.netloc or headers.get("host", "")
        response = self.server.answer(Request(self.command, path, headers, body), host)
        self.send_response(response.status)
        for name, value in response.headers.items():
            self.send_header(name, value)
        self.send_header("content-length", str(len(response.body)))
        self.end_headers()
        self.wfile.write(response.body)

    do_POST = do_PUT = do_DELETE = do_GET

    def log_message(self, format: str, *args: object) -> None:
        """Says nothing."""
