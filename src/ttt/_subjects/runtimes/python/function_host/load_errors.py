"""Says why an engine's file cannot be loaded, and what to do about it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ttt._model.errors import BadInput
from ttt._model.text import one_line
from ttt._subjects.runtimes.python.chance.origins import own_traceback
from ttt._subjects.runtimes.python.function_host.time_limit import Stopped
from ttt._subjects.runtimes.python.python_2 import PYTHON_2


@contextmanager
def explaining_errors() -> Iterator[None]:
    try:
        yield
    except BadInput:
        raise
    except (Stopped, SystemExit, Exception) as error:
        raise BadInput(_explanation(error)) from None


def _explanation(error: BaseException) -> str:
    if PYTHON_2.search(str(error)):
        return (
            f"it is written in Python 2 ({error}). Convert it to Python 3. "
            "If it is a whole game, ttt can also play it where python2 is installed."
        )
    if isinstance(error, SyntaxError):
        where = f"{Path(error.filename or '').name}, line {error.lineno}"
        shown = f"\n    {one_line(error.text.strip())}" if error.text else ""
        return f"a syntax error in {where}: {error.msg}. Correct it.{shown}"
    if isinstance(error, ModuleNotFoundError):
        return f"{error}. Check the name, or install it in ttt's environment."
    lines = own_traceback(error).splitlines()
    where = next((line.strip() for line in reversed(lines) if "File " in line), "")
    return f"it fails while loading: {lines[-1]} ({where}). Correct that."
