"""What the languages that are compiled share: finding a compiler, and quoting its errors."""

import re
import shutil
from collections.abc import Sequence

from ttt._model.errors import BadInput, BadSyntax
from ttt._processes.process_tree import Finished

COMPILER_SECONDS = 120
_MOST_ERROR_LINES = 20
_OF_SYNTAX = re.compile("expected|'.' expected|missing terminating|reached end of file|unclosed")


def find_tool(names: Sequence[str], advice: str) -> str:
    tool = next(filter(None, map(shutil.which, names)), None)
    if tool is None:
        raise BadInput(f"This program needs {names[0]}, which is not on PATH. {advice}")
    return tool


def does_not_compile(name: str, compiler: Finished) -> BadInput:
    said = "\n".join(compiler.output.strip().splitlines()[:_MOST_ERROR_LINES])
    said = said if compiler.status is not None else f"It took over {COMPILER_SECONDS} s."
    first_error = compiler.output.partition("error: ")[2].partition("\n")[0]
    error = BadSyntax if _OF_SYNTAX.match(first_error) else BadInput  # it may lack only a library
    return error(f"{name} does not compile:\n{said}\nCorrect it, and run ttt again.")
