"""Fills a template, so that whatever an engine or a user wrote stays text."""

from functools import cache, partial
from pathlib import Path
from urllib.parse import quote

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from ttt._model.text import printable

_HERE = Path(__file__).parent
_MAX_TEXT = 10_000


def _as_text(value: object) -> object:
    """Every value passes here, so no message can swell a page or hide behind control codes."""
    if not isinstance(value, str) or isinstance(value, Markup):
        return value
    if len(value) > _MAX_TEXT:  # a traceback says most at its end
        value = f"{value[: _MAX_TEXT // 2]}\n[...]\n{value[-_MAX_TEXT // 2 :]}"
    return printable(value)


def _inline(*names: str) -> Markup:
    return Markup("\n".join((_HERE / "static" / name).read_text("utf-8") for name in names))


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
    environment.globals["inline"] = _inline
    environment.filters["grouped"] = "{:,}".format
    environment.filters["relative"] = partial(quote, safe="/#%")  # without a colon, no scheme
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return environment


def render(page: str, **values: object) -> str:
    return _environment().get_template(f"{page}.html").render(page=page, **values)
