"""Finds the whole program in a file or a folder, if there is one. It runs nothing."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from ttt._formats.files import read_text
from ttt._formats.notebook import SUFFIX, is_notebook, script_of
from ttt._model.errors import BadInput
from ttt._processes.folders import files_in
from ttt._processes.shell import split_command

Kind = Literal["python", "node", "c", "java", "executable", "page", "command"]

MAX_SOURCE_MB = 20
_KINDS: dict[str, Kind] = {
    **dict.fromkeys((".py", ".pyw", ".ipynb"), "python"),
    **dict.fromkeys((".js", ".mjs", ".cjs"), "node"),
    **dict.fromkeys((".c", ".cpp", ".cc", ".cxx", ".c++"), "c"),
    **dict.fromkeys((".html", ".htm"), "page"),
    ".java": "java",
}
# What a file of each kind has if it may be a program. Whether it is one is found by running it.
_SIGNS = {
    "python": (
        r"input\s*\(|\bstdin\b|tkinter\b|\b(pygame|turtle|ttkbootstrap|click|rich\.prompt)\b"
        r"|(import|from) ([\w.]+( as \w+)?, *)*(PyQt|PySide|kivy|pyglet|arcade|wx|curses|msvcrt)"
    ),
    "node": r"\bstdin\b|readline|prompt-sync|readSync|inquirer",
    "c": r"(?m)^[\w \t]*\bmain\s*\(",
    "java": r"\bvoid\s+main\s*\(",
    "page": r"(?i)<script|\bonclick\b|%PUBLIC_URL%",
}
_IMPORT = re.compile(r"(?m)^\s*(?:from|import)\b.*|\b(?:require|import)\s*\(.*|\bfrom\s+['\"].*")
_EXECUTABLE_STARTS = (b"\x7fELF", b"#!", b"MZ", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")
_UNBUILT_SCRIPT = re.compile(r"<script(?![^>]*babel)[^>]*\.(jsx|tsx?)\b|%PUBLIC_URL%")
_USUAL_NAMES = re.compile(r"(?i)index|_*main_*|app|play|run(ner)?|start")
_GAME_NAMES = re.compile(r"(?i).*(game|tic|ttt).*")
_TEST_NAMES = re.compile(r"(?i)(.*[_.-])?(tests?|spec)([_.-].*)?|(?-i:\w+Tests?)|setup|conftest")


class Program(NamedTuple):
    name: str  # as results call it
    kind: Kind
    entry: Path | None = None  # a command or an address has none
    folder: Path = Path()
    sources: tuple[Path, ...] = ()  # the entry, and the files near it that it imports
    command: str = ""  # if that is its kind


def is_address(target: str) -> bool:
    return target.lower().startswith(("http://", "https://"))


def kind_of(path: Path) -> Kind | None:
    if kind := _KINDS.get(path.suffix.lower()):
        return kind
    if os.path.isfile(path) and os.access(path, os.X_OK | os.R_OK):
        with path.open("rb") as file:
            return "executable" if file.read(4).startswith(_EXECUTABLE_STARTS) else None
    return None


def source_of(path: Path) -> str:
    text = read_text(path, MAX_SOURCE_MB)
    return script_of(text, path.name) if is_notebook(path) else text


def program_in_file(name: str, entry: Path, folder: Path, insist: bool) -> Program | None:
    """A script with no sign of reading input is a program only if the user insists."""
    kind = kind_of(entry)
    if kind is None:
        return None
    is_script = kind in ("python", "node")
    sources = with_imports(entry, folder) if is_script else (entry,)
    program = Program(name, kind, entry, folder, sources)
    return program if insist or not is_script or _has_sign(program) else None


def words_of_command(text: str) -> list[str]:
    try:
        words = split_command(text)
    except ValueError as error:
        raise BadInput(f"--cmd cannot be read: {error}. Check its quotes.") from None
    if not words:
        raise BadInput("--cmd is empty. It takes a command that starts the program.")
    return words


def program_of_command(text: str) -> Program:
    """It runs in the folder of the first script that it names."""
    words = words_of_command(text)
    files = [Path(word).absolute() for word in words if os.path.isfile(word)]
    if len(words) == 1 and files and kind_of(files[0]) == "executable":
        return Program(text, "executable", files[0], files[0].parent)
    scripts = tuple(file for file in files if kind_of(file) in ("python", "node", "java"))
    folder = scripts[0].parent if scripts else Path.cwd()
    return Program(text, "command", None, folder, scripts, command=text)


def _has_sign(program: Program) -> bool:
    sign = _SIGNS.get(program.kind, "")
    return any(re.search(sign, source_of(file)) for file in program.sources)


def with_imports(entry: Path, folder: Path) -> tuple[Path, ...]:
    found = [entry]
    suffixes = [suffix for suffix, kind in _KINDS.items() if kind == kind_of(entry)]
    suffixes = [suffix for suffix in suffixes if suffix != SUFFIX]  # no notebook can be imported
    for file in found:  # which grows
        for statement in _IMPORT.findall(source_of(file)):
            words = re.findall(r"[\w-]+", statement)[:20]
            for path in _files_named(words, [file.parent, folder], suffixes):
                if path not in found and path.stat().st_size < 2**20:
                    found.append(path)
    return tuple(found)


def _files_named(words: Sequence[str], roots: list[Path], suffixes: Sequence[str]) -> list[Path]:
    files = []
    for word in words:
        roots = roots + [root / word for root in roots if os.path.isdir(root / word)]
        files += [root / f"{word}{suffix}" for root in roots for suffix in suffixes]
    files += [root / "__init__.py" for root in roots[2:]]
    return [file for file in files if os.path.isfile(file)]


def sources_of(program: Program) -> Sequence[Path]:
    """For a compiled program, every file of its language that has no program of its own."""
    if program.kind not in ("c", "java"):
        return [
            file for file in program.sources if file.stat().st_size < 2**20 or is_notebook(file)
        ]
    suffixes = (".java",) if program.kind == "java" else (".c", ".cpp", ".cc", ".h", ".hpp")
    others = [file for file in files_in(program.folder) if file.suffix in suffixes]
    return [*program.sources, *(file for file in others if " main(" not in source_of(file))]


def program_in_folder(name: str, folder: Path, files: Sequence[Path]) -> Program | None:
    """The one that no other imports. Among several, the name and the depth of the file decide."""
    candidates = []
    for file in files:
        if file.suffix.lower() in _KINDS and not _TEST_NAMES.fullmatch(file.stem):
            program = program_in_file(_name_of(name, folder, file), file, folder, insist=True)
            candidates += [program] if program and _has_sign(program) else []
    starters = [each for each in candidates if not _is_imported(each, candidates)] or candidates
    if not starters:
        executables = [file for file in files if kind_of(file) == "executable"]
        starters = [
            Program(_name_of(name, folder, e), "executable", e, folder) for e in executables
        ]
    best = [each for each in starters if _rank(each) == min(map(_rank, starters))]
    if len(best) > 1:
        names = ", ".join(program.name for program in best[:5])
        raise BadInput(f"{name} holds several programs: {names}. Name one of them.")
    return best[0] if best else None


def _is_imported(program: Program, others: Sequence[Program]) -> bool:
    return any(program.entry in other.sources for other in others if other is not program)


def _name_of(name: str, folder: Path, file: Path) -> str:
    return os.path.join(name, file.relative_to(folder))


def _rank(program: Program) -> tuple[int, ...]:
    assert program.entry
    parts, stem = program.entry.relative_to(program.folder).parts, program.entry.stem
    is_built_page = program.kind == "page" and parts[0] in ("build", "dist")
    return (
        not is_built_page,
        not _USUAL_NAMES.fullmatch(stem),
        len(parts),
        not _GAME_NAMES.fullmatch(stem),
        program.kind != "page",  # a script beside a page may be no more than its server
        is_notebook(program.entry),  # and a script beside a notebook was exported from it
    )


def scripts_in(name: str, folder: Path, files: Sequence[Path]) -> list[str]:
    """The files of a folder that may hold a function, the likeliest first."""
    scripts = [
        file
        for file in files
        if kind_of(file) in ("python", "node") and not _TEST_NAMES.fullmatch(file.stem)
    ]
    scripts.sort(key=lambda file: "minimax" not in source_of(file).lower())
    return [_name_of(name, folder, file) for file in scripts]


def needs_building(program: Program | None, files: Sequence[Path]) -> bool:
    """Whether these are the sources of an app that a browser cannot run as they are."""
    if program and program.entry and program.kind == "page":
        return bool(_UNBUILT_SCRIPT.search(source_of(program.entry)))
    return program is None and any(file.suffix.lower() in (".jsx", ".tsx") for file in files)


def page_beside(script: Path) -> Path | None:
    """A page that loads this script, in its folder or the one above."""
    for folder in (script.parent, script.parent.parent):
        for page in sorted(folder.glob("*.htm*")):
            if os.path.isfile(page) and script.name in source_of(page):
                return page
    return None
