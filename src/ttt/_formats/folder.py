"""A folder that `--out` writes, and the list by which ttt knows its own files there."""

import json
import os
import re
import unicodedata
from collections.abc import Iterable, Mapping
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Final, Literal

import msgspec

from ttt._formats.files import (
    Content,
    digest,
    explaining_os_errors,
    not_ours,
    read_json,
    remove_unfinished,
    require_writable,
    staged,
)

FORMAT: Final = 1
LIST_NAME = ".ttt-files.json"
MAX_MB = 16
# Names that a run may come to write, so that a clash is refused before the work and not after.
_USUAL_NAMES = re.compile(
    r"result\.json|results\.csv|report\.html|engine\.log"
    r"|(strategy|shard)-[XO]\.txt|(exhaustive|games|z3)-[XO].*"
)
_ENDING = re.compile(r"(?i)\.(pyw?|[cm]?js|c|cc|cpp|java|html?|ipynb|zip|txt|json|exe)$")
Digests = dict[str, list[str]]  # by file name, the digests under which ttt knows it as its own


class _FileList(msgspec.Struct):
    format: Literal[1]
    files: Digests


def _read_list(folder: Path) -> Digests:
    path = folder / LIST_NAME
    if not path.exists():
        return {}
    try:
        listed = msgspec.convert(read_json(path, MAX_MB), _FileList).files
    except msgspec.ValidationError:
        raise not_ours(path) from None
    return {
        name: digests
        for name, digests in listed.items()
        if (folder / name).resolve().is_relative_to(folder.resolve())
    }


def _write_list(folder: Path, files: Digests) -> None:
    text = json.dumps(msgspec.to_builtins(_FileList(FORMAT, files)))
    with staged(folder / LIST_NAME, text) as temporary:
        temporary.replace(folder / LIST_NAME)


def claim_folder(folder: Path, names: Iterable[str] = ()) -> Digests:
    """Refuse a folder where a run would overwrite someone's file. Returns ttt's own files there."""
    with explaining_os_errors("write", folder):
        require_writable(folder)
        ours = {
            name: digests
            for name, digests in _read_list(folder).items()
            if (folder / name).is_file() and digest(folder / name) in digests
        }
        usual = [path.name for path in folder.glob("*") if _USUAL_NAMES.fullmatch(path.name)]
        for name in (*usual, *names):
            if name not in ours and os.path.lexists(folder / name):
                raise not_ours(folder / name)
    return ours


def whole_subfolders(folder: Path, holding: str) -> dict[Path, list[str]]:
    """Those that hold a file of that name, and all else as ttt wrote it. Each with its files."""
    listed, ours = _read_list(folder), claim_folder(folder)
    homes = [name.removesuffix(holding) for name in listed if name.endswith(f"/{holding}")]
    files = {home: [name for name in listed if name.startswith(home)] for home in homes}
    return {
        folder / home: [name.removeprefix(home) for name in names]
        for home, names in files.items()
        if ours.keys() >= set(names)
    }


def write_folder(folder: Path, files: Mapping[str, Content], engines: Iterable[str] = ()) -> None:
    """Replace the last run's files with these, so that nothing stale is left beside them.

    Stopped at any point, the folder holds only listed files, and no `result.json` without the
    files that back it: that one is removed first and written last. A file that one of
    the `engines` names, such as a saved adapter, is what this run is about, so it is not stale.
    """
    old = claim_folder(folder, files)
    named = (path for engine in engines for path in (engine, engine.rpartition(":")[0]))
    in_use = set(map(os.path.realpath, filter(os.path.isfile, map(os.path.expanduser, named))))
    kept = {name: old[name] for name in old if os.path.realpath(folder / name) in in_use}
    with explaining_os_errors("write", folder), ExitStack() as stack:
        for place in (folder, *folder.glob("*-*/"), *folder.glob("*-*/setting-*/")):
            remove_unfinished(place, _USUAL_NAMES.fullmatch)
        temporaries = {
            name: stack.enter_context(staged(folder / name, content))
            for name, content in files.items()
        }
        new = {name: [digest(temporary)] for name, temporary in temporaries.items()}
        _write_list(folder, {name: old.get(name, []) + new.get(name, []) for name in old | new})
        for name in sorted(old.keys() - kept, key=lambda name: name != "result.json"):
            (folder / name).unlink()
        for name in sorted(new, key=lambda name: name == "result.json"):
            temporaries[name].replace(folder / name)
        _write_list(folder, kept | new)
    for place in sorted({Path(name).parent for name in old} - {Path()}, reverse=True):
        with suppress(OSError):  # it goes only if it is empty now
            (folder / place).rmdir()


def subfolder(number: int, engine: str) -> str:
    """Where the `number`th of several engines goes, counting from 1."""
    name = _ENDING.sub("", Path(engine).name.partition(":")[0])
    plain = re.sub(r"[^\w.]+", "-", unicodedata.normalize("NFC", name))[:40].strip("-.")
    return f"{number}-{plain or 'engine'}"


def setting_folder(number: int) -> str:
    """Where the `number`th of a program's settings goes, counting from 1."""
    return f"setting-{number}"
