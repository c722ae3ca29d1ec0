"""Tells whether an engine failed to load because its source is not valid, and where."""

import os
import re
from pathlib import Path

from ttt._formats.notebook import place_in, syntax_error_in
from ttt._model.errors import BadSyntax
from ttt._model.text import one_line
from ttt._processes.process_tree import run_to_end
from ttt._subjects.archives import place_of
from ttt._subjects.choosing import Candidates
from ttt._subjects.finding import kind_of, source_of
from ttt._subjects.functions.loading.load import SOURCE_FILE
from ttt._subjects.runtimes.javascript.launching import find_node
from ttt._subjects.runtimes.python.python_2 import PYTHON_2

# A module is sound JavaScript that node may take for a script, so those errors do not count.
_FROM_NODE = re.compile(
    r":(\d+)\n(.*)\n[\s^]*SyntaxError: (?!.*(?:import|export|await|'<'))(.*?)\s*$", re.MULTILINE
)


def bad_syntax_of(found: Candidates) -> BadSyntax | None:
    """In the program's files. If there is no program, each script that was tried must have it."""
    if program := found.program:
        files = program.sources if program.kind in ("python", "node") else ()
        return next(filter(None, (_bad_syntax_in(program.name, file) for file in files)), None)
    named = [SOURCE_FILE.fullmatch(str(each.engine)) for each in found.functions]
    errors = [match and _bad_syntax_in(match[1], place_of(match[1])) for match in named]
    return errors[0] if all(errors) else None


def _bad_syntax_in(name: str, file: Path) -> BadSyntax | None:
    source = source_of(file) if os.path.isfile(file) else ""
    if kind_of(file) == "python":
        error = syntax_error_in(source)
        is_garbled = "\0" in source or "\ufffd" in ((error and error.text) or "")
        if not error or not error.lineno or PYTHON_2.search(error.msg) or is_garbled:
            return None
        line, text, cause = error.lineno, error.text or "", error.msg
    elif found := _FROM_NODE.search(
        run_to_end([find_node(), "--check", str(file)], timeout=60).output
    ):
        line, text, cause = int(found[1]), found[2], found[3]
    else:
        return None
    return BadSyntax(
        f"Cannot load {name}: a syntax error in {file.name}, {place_in(source, line)}: {cause}. "
        f"Correct it.\n    {one_line(text.strip())}"
    )
