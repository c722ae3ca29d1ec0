"""Splits and quotes commands as this platform's shells do."""

import re
import shlex
import sys
from collections.abc import Iterable

_PLAIN_ON_WINDOWS = re.compile(r"[\w.:/\\=+-]+")
_SPLIT_BY_POWERSHELL = re.compile(r"-[^-].*[.:]")  # such as -Dlevel=1.5


def split_command(text: str, platform: str = sys.platform) -> list[str]:
    """The words of a command. Raises ValueError if it cannot be read."""
    if platform != "win32":
        return shlex.split(text)
    import mslex  # only Windows needs it

    return mslex.split(text, like_cmd=False, ucrt=True)


def join_command(words: Iterable[str], platform: str = sys.platform) -> str:
    """A command to paste into sh, or on Windows into cmd and PowerShell."""
    if platform != "win32":
        return shlex.join(words)
    return " ".join(_quote_for_windows(word) for word in words)


def _quote_for_windows(word: str) -> str:
    """Double quotes are the only quoting that cmd and PowerShell share."""
    if _PLAIN_ON_WINDOWS.fullmatch(word) and not _SPLIT_BY_POWERSHELL.match(word):
        return word
    # A backslash is an escape only just before a quote, and there it must be doubled.
    word = re.sub(r'(\\+)(?="|\Z)', r"\1\1", word)
    return '"' + word.replace('"', '""') + '"'
