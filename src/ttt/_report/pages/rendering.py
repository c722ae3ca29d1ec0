"""Fills a template, so that whatever an engine or a user wrote stays text."""

import os
from base64 import b64encode
from datetime import datetime
from functools import cache
from pathlib import Path
from urllib.parse import quote

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from ttt._model.text import counted, printable
from ttt._report import failures, words

_HERE = Path(__file__).parent
_MAX_TEXT = 10_000


def _as_text(value: object) -> object:
    """Every value passes here, so no message can swell a page or hide behind control codes."""
    if not isinstance(value, str) or isinstance(value, Markup):
        return value
    if len(value) > _MAX_TEXT:  # a traceback says most at its end
        half = _MAX_TEXT // 2
        value = f"{value[:half]}\n[...]\n{value[-half:]}"
    return printable(value.replace("\r\n", "\n"))


def _inline(*names: str) -> Markup:
    return Markup("\n".join((_HERE / "static" / name).read_text("utf-8") for name in names))


def _relative(path: str) -> str:
    """The link to a file. A colon is quoted too, so that none can name a scheme."""
    return quote(os.fsencode(path))


def _png_address(picture: bytes) -> Markup:
    return Markup("data:image/png;base64," + b64encode(picture).decode())


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(_HERE / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_as_text,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(inline=_inline, counted=counted, words=words, failures=failures)
    environment.filters.update(grouped="{:,}".format, relative=_relative, png=_png_address)
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return environment


def render(page: str, **values: object) -> str:
    template = _environment().get_template(f"{page}.html")
    return template.render(page=page, now=datetime.now().astimezone(), **values)
