"""Builds a Java program, from a copy whose chance, clocks and sleeps go through `Watch.java`."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path

from ttt._formats.files import decode
from ttt._model.errors import BadInput
from ttt._processes.process_tree import Finished, run_to_end
from ttt._subjects.consoles.building import COMPILER_SECONDS, does_not_compile, find_tool
from ttt._subjects.consoles.terminal import Launch
from ttt._subjects.runtimes import RUNTIMES

HAS_MAIN = re.compile(r"\bvoid\s+main\s*\(")
_WATCH = "ttt_helper.Watch"
_REDIRECTIONS = {
    r"\bnew\s+(java\.util\.)?Random\s*\(": f"new {_WATCH}.Generator(",
    r"\b(java\.lang\.)?Math\s*\.\s*random\s*\(": f"{_WATCH}.nextDouble(",
    r"\b(java\.util\.concurrent\.)?ThreadLocalRandom\s*\.\s*current\s*\(": f"{_WATCH}.current(",
    r"\b(java\.util\.)?Collections\s*\.\s*shuffle\s*\(": f"{_WATCH}.mix(",
    r"\bSystem\s*\.\s*(currentTimeMillis|nanoTime)\s*\(\s*\)": rf"{_WATCH}.clock(\g<0>)",
    r"\b(java\.[\w.]+\.)?(Thread|TimeUnit\.[A-Z]+)\s*\.\s*sleep\s*\(": f"{_WATCH}.skipSleep(",
}
# What may be left of chance after those. Its use cannot be seen, so to name it rules out a proof.
_UNWATCHED = re.compile(
    r"\bnew\s+[\w.]*(Random|Date)\s*\(|(?<!Watch)\.\s*now\s*\(|\bextends\s+Random\b|Random::"
    r"|\b\w*Random\w*\.(current|getInstance\w*|getDefault|of)\s*\(|\brandomUUID\b"
    r"|(?<!clock\()\bSystem\s*(\.|::)\s*(currentTimeMillis|nanoTime)"
    r"|\bCalendar\.getInstance\b|\bnew\s+[\w.]*Calendar\s*\(|\.\s*pid\s*\("
    r"|\bMath(\.|::)random\b|\bCollections\.shuffle\b|import\s+static\s+java\.\w+\.(Math|Collections)\.\*"
)
_COMMENT = re.compile(r'"(?:\\.|[^"\\\n])*"|//[^\n]*|/\*.*?\*/', re.DOTALL)
# It is started for every game, so a quick start matters more than a quick search.
_QUICK_START = ("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xss8m")
# Java does not look at HOME, by which a workspace names its home folder.
_WITH_HOME = ("/bin/sh", "-c", 'exec "$0" "-Duser.home=$HOME" "$@"')
_UTF_8 = ("-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8", "-Dsun.stdout.encoding=UTF-8")


def build_java(entry: Path, files: Sequence[Path], workshop: Path) -> Launch:
    javac = find_tool(["javac"], "Install a JDK.")
    java = find_tool(["java"], "Install a JDK.")
    sources = {file: decode(file.read_bytes()) for file in files if file.suffix == ".java"}
    sources = _needed_by(entry, sources)
    classes = workshop / "classes"
    prepare: Callable[[str], str]
    for prepare in (_redirected, str):  # its own class called Random, say, defeats the first
        prepared = {file: prepare(text) for file, text in sources.items()}
        built = _compile(javac, prepared, workshop / "sources", classes)
        if built.status == 0:
            break
    else:
        raise does_not_compile(entry.name, built)
    code = _COMMENT.sub("", "\n".join(prepared.values()))
    unwatched = _UNWATCHED.search(code)
    options = (*_QUICK_START, *_UTF_8, "-Djava.awt.headless=true")
    main = _main_class(entry, sources[entry], classes)
    return Launch(
        [*_WITH_HOME, java, *options, "-cp", f"{classes}:.", main],
        unseen_source=f"Java's {unwatched[0].rstrip('( ')}" if unwatched else "",
    )


def _needed_by(entry: Path, sources: dict[Path, str]) -> dict[Path, str]:
    """Other programs may lie beside it, so only the files whose classes it names are taken."""
    needed = {entry: sources[entry]}
    while True:
        code = _COMMENT.sub("", "\n".join(needed.values()))
        missing = set(re.findall(r"\w+", code)) - _declared_in(code)
        wanted = [f for f in sources if f not in needed and _declared_in(sources[f]) & missing]
        if not wanted:
            return needed
        nearest = min(
            wanted, key=lambda file: (file.stem not in missing, file.parent != entry.parent)
        )
        needed[nearest] = sources[nearest]


def _declared_in(source: str) -> set[str]:
    code = _COMMENT.sub("", source)
    return set(re.findall(r"\b(?:class|interface|enum|record)\s+([A-Z]\w*)", code))


def _redirected(source: str) -> str:
    for pattern, replacement in _REDIRECTIONS.items():
        source = re.sub(pattern, replacement, source)
    return source


def _compile(javac: str, sources: dict[Path, str], folder: Path, classes: Path) -> Finished:
    names = []
    for number, (file, text) in enumerate(sources.items()):
        # `java Game.java` runs a public class of any name, but javac wants the file named after it.
        public = re.search(r"^public\s+(?:\w+\s+)*?class\s+(\w+)", text, re.MULTILINE)
        name = Path(str(number), f"{public[1]}.java" if public else file.name)
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
        names.append(str(name))
    command = [javac, *(f"-J{option}" for option in _QUICK_START), "-nowarn", "-encoding", "UTF-8"]
    command += ["-XDstringConcat=inline", "-d", str(classes), *names]
    command.append(str(RUNTIMES / "java" / "Watch.java"))
    built = run_to_end(command, timeout=COMPILER_SECONDS, cwd=folder)
    return built._replace(output=re.sub(r"(?m)^\d+/", "", built.output))


def _main_class(entry: Path, source: str, classes: Path) -> str:
    declared = _declared_in(source) | {entry.stem}
    with_main = [
        file
        for file in sorted(classes.rglob("*.class"))
        if file.stem in declared and b"\x01\x00\x04main" in file.read_bytes()
    ]
    if not with_main:
        raise BadInput(f"{entry.name} has no main method. Name the file that has, or its folder.")
    main = min(with_main, key=lambda file: file.stem != entry.stem)
    return ".".join(main.relative_to(classes).with_suffix("").parts)
