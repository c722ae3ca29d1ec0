"""Builds a C or C++ program in a temporary place, with the host of `runtimes/c` inside it."""

import os
import platform
import re
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ttt._model.errors import BadInput
from ttt._processes.folders import files_in
from ttt._processes.process_tree import Finished, run_to_end
from ttt._processes.threads import side_by_side
from ttt._subjects.consoles.building import COMPILER_SECONDS, does_not_compile, find_tool
from ttt._subjects.consoles.hosted import Host
from ttt._subjects.finding import source_of
from ttt._subjects.runtimes import RUNTIMES
from ttt._subjects.runtimes.c.rewriting import Rewritten, rewritten

_CPP_SUFFIXES = (".cpp", ".cc", ".cxx", ".c++")
_HAS_MAIN = re.compile(r"^[\w \t]*\bmain\s*\(", re.MULTILINE)
_HOST = RUNTIMES / "c"
_THREADS = () if sys.platform == "win32" else ("-pthread",)  # MinGW needs no flag, or has none
# For a second try: gcc 14 and clang 16 refuse old C, and some compilers take C++ to be old.
_OLD_HABITS = ("implicit-function-declaration", "implicit-int", "int-conversion", "return-type")
_LENIENT_C = ("-std=gnu11", "-fpermissive", "-fcommon", *(f"-Wno-{each}" for each in _OLD_HABITS))
_LENIENT_CPP = ("-std=gnu++1z", "-fpermissive")
# Optimising may break a program with these faults, which a plain build gets away with.
_QUICK = ("-O1", "-Werror=return-type", "-Werror=uninitialized", "-fwrapv", "-fno-strict-aliasing")
_PREVENTS_FORKS = re.compile(r"j?thread|async|pthread_create|thrd_create|mmap|fork")
_GIVES_A_FULL_PATH = re.compile(
    r"getenv|environ|envp|getcwd|get_current_dir_name|realpath|wordexp"
    r"|current_path|absolute|(weakly_)?canonical|temp_directory_path"
)
_GOES_ROUND_THE_HOST = re.compile(
    r"\b(wcin|wcout|f?w(print|scan)f|f?(get|put)w(c|s|char))\b"  # glibc's wide streams
    r'|"/dev/(tty|std)|\b(freopen|getpass|exec[lv]p?)\s*\(|\bfork\(\)'
    r"|FD_SET|POLLIN|FIONREAD|O_NONBLOCK|TIOCGWINSZ"
)


class _Recipe(NamedTuple):
    sources: Sequence[Path]
    flags: Sequence[str]


def needs_a_terminal(sources: Sequence[Path]) -> bool:
    """Whether the host would miss some of its input or output, and a terminal is to be had."""
    if sys.platform != "linux":
        return False
    has_glibc = platform.libc_ver()[0] == "glibc"  # musl's streams cannot be replaced
    return not has_glibc or any(_GOES_ROUND_THE_HOST.search(source_of(file)) for file in sources)


def c_host(entry: Path, folder: Path, workshop: Path) -> Host:
    """The walk uses an optimised build. A failure must repeat in a plain one, as people make it."""
    builder = _Builder(entry, folder, workshop)
    host = builder.compile_host()
    for recipe in builder.recipes():
        if built := builder.build_rewritten(recipe, host):
            return built
    plain = builder.build_as_it_is(host)
    unseen = "C or C++ in a form that hides its random numbers"
    return Host([plain], enters_by_itself=True, unseen_source=unseen)


def build_plainly(entry: Path, folder: Path, workshop: Path) -> Path:
    """Gives the executable, which has no host."""
    return Path(_Builder(entry, folder, workshop).build_as_it_is())


class _Builder:
    def __init__(self, entry: Path, folder: Path, workshop: Path) -> None:
        self._entry, self._workshop = entry, workshop
        self._files = files_in(folder, entry)
        self._is_c = entry.suffix == ".c"
        names = ("cc", "gcc", "clang") if self._is_c else ("c++", "g++", "clang++")
        advice = "Install a compiler, or build it and give ttt the executable."
        headers = sorted({file.parent for file in self._files if file.suffix in (".h", ".hpp")})
        self._compiler = [find_tool(names, advice), *_THREADS, *(f"-I{each}" for each in headers)]

    def recipes(self) -> Iterator[_Recipe]:
        """The likeliest first. The files beside it may belong to another program."""
        others = self._other_sources()
        for flags in ((), _LENIENT_C if self._is_c else _LENIENT_CPP):
            yield _Recipe([self._entry], flags)
            if others:
                yield _Recipe([self._entry, *others], flags)

    def compile_host(self) -> str:
        host = str(self._workshop / "host.o")
        compiled = self._run("-w", "-c", "-x", "c", str(_HOST / "host.c"), "-o", host)
        if compiled.status != 0:
            raise BadInput(
                f"{self._compiler[0]} cannot compile ttt's own part of the program. Build it "
                f"yourself, and give ttt the executable.\n{compiled.output[:500]}"
            )
        return host

    def build_rewritten(self, recipe: _Recipe, host: str) -> Host | None:
        suffix = ".i" if self._is_c else ".ii"
        files = [self._workshop / f"{number}{suffix}" for number in range(len(recipe.sources))]
        if not (program := self._rewrite(recipe, files)):
            return None
        inputs = [*recipe.flags, host, *map(str, files)]
        builds = [("plain", "-w", *inputs), ("quick", *_QUICK, *inputs)]
        plain, quick = side_by_side(lambda build: self._link(*build), builds, jobs=2)
        if plain.status != 0:
            return None
        asks_for_paths = any(map(_GIVES_A_FULL_PATH.fullmatch, program.words))
        return Host(
            [self._executable("quick" if quick.status == 0 else "plain")],
            {"TTT_ASKS_FOR_PATHS": "1" if asks_for_paths else ""},
            real_command=[self._executable("plain")],
            forks=not any(map(_PREVENTS_FORKS.fullmatch, program.words)),
            enters_by_itself=True,
            unseen_source=program.unseen_source,
        )

    def build_as_it_is(self, *objects: str) -> str:
        for sources, flags in self.recipes():
            built = self._link("plain", "-w", *flags, *objects, *map(self._name_of, sources))
            if built.status == 0:
                return self._executable("plain")
        raise does_not_compile(self._entry.name, built)

    def _rewrite(self, recipe: _Recipe, files: Sequence[Path]) -> Rewritten | None:
        """Latin-1 keeps every byte as it is, whatever the source's encoding."""
        flags = ["-E", "-w", *recipe.flags, "-isystem", str(_HOST), "-include", "ttt_prelude.h"]
        for source, file in zip(recipe.sources, files, strict=True):
            if self._run(*flags, self._name_of(source), "-o", str(file)).status != 0:
                return None
        program = rewritten([file.read_bytes().decode("latin-1") for file in files])
        for file, text in zip(files, program.texts, strict=True):
            file.write_bytes(text.encode("latin-1"))
        return program

    def _other_sources(self) -> list[Path]:
        suffixes = (".c",) if self._is_c else (*_CPP_SUFFIXES, ".c")
        texts = {file: source_of(file) for file in self._files if file.suffix in suffixes}
        included = re.findall(r'#\s*include\s*"(?:[^"]*/)?([^"]+)"', "\n".join(texts.values()))
        return [
            file
            for file, text in texts.items()
            if file != self._entry and not _HAS_MAIN.search(text) and file.name not in included
        ]

    def _name_of(self, source: Path) -> str:
        """It is relative, so that __FILE__ leads into the workspace."""
        return os.path.join(".", os.path.relpath(source, self._entry.parent))

    def _executable(self, name: str) -> str:
        return str(self._workshop / f"{name}.exe")  # Windows needs the suffix, and no other minds

    def _link(self, name: str, *arguments: str) -> Finished:
        return self._run(*arguments, "-o", self._executable(name), "-lm")

    def _run(self, *arguments: str) -> Finished:
        command = [*self._compiler, *arguments]
        return run_to_end(command, timeout=COMPILER_SECONDS, cwd=self._entry.parent)
