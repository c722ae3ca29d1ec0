"""Builds a Java program with its host, from a copy that is rewritten to call the host."""

import re
from collections.abc import Collection
from pathlib import Path

from ttt._formats.files import decode
from ttt._model.errors import BadInput
from ttt._processes.folders import files_in
from ttt._processes.process_tree import Finished, run_to_end
from ttt._subjects.consoles.building import COMPILER_SECONDS, does_not_compile, find_tool
from ttt._subjects.consoles.hosted import Host
from ttt._subjects.runtimes import RUNTIMES
from ttt._subjects.runtimes.java.class_files import LASTING, SALTED, UNWATCHED, methods_named_in
from ttt._subjects.runtimes.java.rewriting import redirected

_NO_CODE = re.compile(r"""(?s)//[^\n]*|/\*.*?\*/|("{3}|"|')(?:\\.|[^\\])*?\1""")
# Set.of and its like are watched only where they are called with the name of their class.
_SALTED_UNWATCHED = re.compile(
    r"static\s+java\.util\.(Set|Map)\.(of|copyOf|\*)|::\s*(of|copyOf)|class\s+(Set|Map)\b"
)
# Each game's classes are new, and are compiled anew. So the quick compiler does best.
_QUICK = ("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xss8m")
_SMALL = ("-Xms32m", "-Xmn8m")
_PROPERTIES = ("-Dfile.encoding=UTF-8", "-Djava.awt.headless=true")


def java_host(entry: Path, folder: Path, workshop: Path) -> Host:
    javac = find_tool(["javac"], "Install a JDK.")
    java = find_tool(["java"], "Install a JDK.")
    files = [file for file in files_in(folder, entry) if file.suffix == ".java"]
    sources = _needed_by(entry, {file: decode(file.read_bytes()) for file in files})
    code = _code_of(sources.values())
    rewritten = {file: redirected(text, code, _declared_in(code)) for file, text in sources.items()}
    # A stand-in may lack a method. The program is then played as it is.
    is_rewritten = _compile(javac, rewritten, workshop).status == 0
    if not is_rewritten and (built := _compile(javac, sources, workshop)).status != 0:
        raise does_not_compile(entry.name, built)
    classes, host = workshop / "classes", workshop / "host"
    host.mkdir()
    (classes / "ttt_host").rename(host / "ttt_host")
    class_files = [file.read_bytes() for file in classes.rglob("*.class")]
    methods = sorted({method for file in class_files for method in methods_named_in(file)})
    unwatched = [*filter(UNWATCHED.match, methods)]
    if not is_rewritten or _SALTED_UNWATCHED.search(code):
        unwatched += filter(SALTED.match, methods)
    may_restart = f"-Dttt.mayRestart={not any(map(LASTING.match, methods))}"
    command = [java, *_QUICK, *_SMALL, *_PROPERTIES, may_restart, "-cp", str(host), "ttt_host.Host"]
    command += [str(classes), _main_class(entry, sources[entry], classes)]
    return Host(command, unseen_source=_in_words(unwatched[0]) if unwatched else "")


def _in_words(method: str) -> str:
    name = method.partition("(")[0].rpartition("/")[2]
    return f"Java's {name.removesuffix('.<init>')}"


def _needed_by(entry: Path, sources: dict[Path, str]) -> dict[Path, str]:
    """Other programs may lie beside it, so only the files whose classes it names are taken."""
    declared = {file: _declared_in(_code_of([text])) for file, text in sources.items()}
    needed = {entry: sources[entry]}
    while True:
        code = _code_of(needed.values())
        missing = set(re.findall(r"\w+", code)) - _declared_in(code)
        wanted = [file for file in sources if file not in needed and declared[file] & missing]
        if not wanted:
            return needed
        nearest = min(
            wanted, key=lambda file: (file.stem not in missing, file.parent != entry.parent)
        )
        needed[nearest] = sources[nearest]


def _code_of(sources: Collection[str]) -> str:
    return "\n".join(_NO_CODE.sub(" ", source) for source in sources)


def _declared_in(code: str) -> set[str]:
    return set(re.findall(r"\b(?:class|interface|enum|record)\s+([A-Z]\w*)", code))


def _compile(javac: str, sources: dict[Path, str], workshop: Path) -> Finished:
    names = []
    for number, (file, text) in enumerate(sources.items()):
        # `java Game.java` runs a public class of any name, but javac wants the file named after it.
        public = re.search(r"^public\s+(?:\w+\s+)*?class\s+(\w+)", text, re.MULTILINE)
        name = Path(str(number), f"{public[1]}.java" if public else file.name)
        (workshop / name).parent.mkdir(exist_ok=True)
        (workshop / name).write_bytes(text.encode())
        names.append(str(name))
    (workshop / "classes").mkdir(exist_ok=True)  # Java 8 does not make it
    command = [javac, *(f"-J{option}" for option in _QUICK), "-nowarn", "-encoding", "UTF-8"]
    command += ["-proc:none", "-XDstringConcat=inline", "-d", "classes", *names]
    command += map(str, (RUNTIMES / "java").glob("*.java"))
    built = run_to_end(command, timeout=COMPILER_SECONDS, cwd=workshop)
    return built._replace(output=re.sub(r"(?m)^\d+[/\\]", "", built.output))


def _main_class(entry: Path, source: str, classes: Path) -> str:
    declared = _declared_in(_code_of([source])) | {entry.stem}
    with_main = [
        file
        for file in sorted(classes.rglob("*.class"))
        if file.stem in declared and b"\x01\x00\x04main" in file.read_bytes()
    ]
    if not with_main:
        raise BadInput(f"{entry.name} has no main method. Name the file that has, or its folder.")
    main = min(with_main, key=lambda file: file.stem != entry.stem)
    return ".".join(main.relative_to(classes).with_suffix("").parts)
