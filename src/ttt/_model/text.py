"""Small helpers for text. The first two make what an engine or a user wrote safe to print."""

from collections.abc import Iterable, Sequence


def printable(text: str) -> str:
    """Spell out escape codes and other control characters, keeping line breaks and tabs."""
    return "".join(
        char if char.isprintable() or char in "\n\t" else ascii(char)[1:-1] for char in text
    )


def one_line(text: str, limit: int = 200) -> str:
    line = printable(text).replace("\n", "\\n")
    return line if len(line) <= limit else line[: limit - 3] + "..."


def counted(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"


def listed(items: Iterable[object], last_word: str) -> str:
    """Such as `1, 3 or 5`."""
    *others, last = map(str, items)
    return f"{', '.join(others)} {last_word} {last}" if others else last


def keys_listed(keys: Sequence[str]) -> str:
    """What was typed or clicked. Where one has a comma of its own, all are quoted."""
    quote = '"' if any("," in key for key in keys) else ""
    return ", ".join(f"{quote}{key}{quote}" if key else "(Enter)" for key in keys)


def line_text(start: str, moves: Sequence[int]) -> str:
    cells = " ".join(map(str, moves)) or "no moves"
    return f"{cells}, from {start}" if start.strip(".") else cells


def duration(seconds: float) -> str:
    if seconds < 100:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 6000 else f"{seconds / 3600:.1f} hours"
