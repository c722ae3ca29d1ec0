"""The files that an engine's source seems to name. It is a guess, and no verdict reads it."""

import glob
import os
import re
from collections.abc import Iterable
from pathlib import Path

from ttt._formats.files import decode
from ttt._processes.folders import within

# Between quotes, or between the zero bytes of a compiled program.
_STRING = re.compile(r"""["'`\0]([\w. /\\~*-]{3,200})(?=["'`\0])""")
_FILLED_IN = re.compile(r"\$?\{[^{}\n\"']{0,60}\}|%[\d.l]*[a-z]")  # as in f"book_{level}.json"
_JOINED = re.compile(r"""["']\s*[,/]\s*["']""")  # as in join("data", "book.json")
_SOME_FOLDER = re.compile(r"^[*~]?[/\\]")  # as in "~/book.json" or HERE + "/book.json"
_FINDS_ITS_OWN_FOLDER = re.compile(r"__file__|__dirname|import\.meta")
_CODE = (".py", ".js", ".mjs", ".cjs", ".h", ".hpp")
_MOST_FILES_READ, _MOST_MEGABYTES_READ = 100, 20


def paths_named_in(sources: Iterable[Path], folders: Iterable[Path]) -> list[Path]:
    """Those that exist, seen from any of the folders. Whole names come before patterns."""
    found = {_SOME_FOLDER.sub("", name) for name in _names_in(_text_of(sources))}
    found |= {os.path.dirname(name) for name in found if "*" in name} - {""}
    names = sorted(found, key=lambda name: ("*" in name, name))
    return [path for folder in folders for name in names for path in _matches(name, folder)]


def starting_folder(folder: Path, sources: Iterable[Path]) -> Path:
    """Where its author would start it. As a rule that is its own folder.

    But `python src/game.py` may read `data/book.txt`. So it is the current folder, if that is above
    its own, and it names files that can be found only from there.
    """
    here = Path.cwd()
    if here not in folder.absolute().parents:
        return folder
    text = _text_of(sources)
    names = [n for n in _names_in(text) if not n.endswith(_CODE) and not _SOME_FOLDER.match(n)]
    beside = {name: _matches(name, folder) for name in names}
    has_files_beside = any(os.path.isfile(path) for paths in beside.values() for path in paths)
    if has_files_beside and not _FINDS_ITS_OWN_FOLDER.search(text):
        return folder
    return here if any(_matches(name, here) for name in names if not beside[name]) else folder


def _text_of(sources: Iterable[Path]) -> str:
    readable = (file for file in sources if os.access(file, os.R_OK))
    files = within(readable, _MOST_FILES_READ, _MOST_MEGABYTES_READ)
    return "\n".join(decode(file.read_bytes()).replace('\\"', '"') for file in files)  # notebooks


def _names_in(source: str) -> set[str]:
    """A star stands for a part that the program fills in."""
    text = _FILLED_IN.sub("*", source)
    names = {*_STRING.findall(text), *_STRING.findall(_JOINED.sub("/", text))}
    return set(filter(_may_be_a_path, names))


def _may_be_a_path(name: str) -> bool:
    """A pattern needs a folder or an ending, or a message such as "* wins" would pass."""
    return bool(re.search(r"\w/|\.\w" if "*" in name else r"\w\w", name))


def _matches(name: str, folder: Path) -> list[Path]:
    if os.path.isabs(name):
        return []
    return [Path(os.path.normpath(folder / each)) for each in glob.glob(name, root_dir=folder)]
