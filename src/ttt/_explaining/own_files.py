"""The user's own Python or JavaScript behind an engine: all that may be watched or edited."""

import os
import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

from ttt._explaining.source import Source
from ttt._formats.notebook import is_notebook
from ttt._subjects.finding import kind_of, source_of, with_imports
from ttt._subjects.runtimes.python.function_host import source_text

_SCRIPT = re.compile(r"""(?i)(?:<script\b[^>]*\ssrc\s*=|\bimport\b[^"';]*)\s*["']?([^"'>]+)""")
_LARGEST = 100_000  # bytes. A larger script is taken for a library


def sources_of(entry: Path | None) -> list[Source]:
    """The entry first. After it, a script that another needs comes later than that one."""
    if entry is None or kind_of(entry) not in ("python", "node", "page"):
        return []
    starts = _scripts_of(entry)[::-1] if kind_of(entry) == "page" else [entry]
    needed = [file for start in starts for file in with_imports(start, entry.parent)]
    paths = list(dict.fromkeys([entry, *list(dict.fromkeys(reversed(needed)))[::-1]]))
    folder = os.path.commonpath([os.path.abspath(path.parent) for path in paths])
    return [_source(path, folder) for path in paths]


def _scripts_of(page: Path) -> list[Path]:
    addresses = map(urlsplit, _SCRIPT.findall(source_of(page)))
    paths = [page.parent / unquote(each.path).lstrip("/") for each in addresses if not each.netloc]
    files = [path for path in paths if os.path.isfile(path) and ".min." not in path.name]
    return [file for file in files if file.stat().st_size < _LARGEST]


def _source(path: Path, folder: str) -> Source:
    """As the engine's host reads it. A notebook goes by the name of its script."""
    name = Path(os.path.relpath(path.with_suffix(".py") if is_notebook(path) else path, folder))
    is_python = kind_of(path) == "python"
    is_plain = is_python and not is_notebook(path)
    text = source_text.source_of(str(path)) if is_plain else source_of(path)
    return Source(text, is_python, path, name.as_posix())
