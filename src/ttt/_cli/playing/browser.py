"""Shows a page in the user's browser."""

import os
import sys
import tempfile
import webbrowser
from pathlib import Path

from ttt._model.errors import BadInput

_ALWAYS_A_DESKTOP = sys.platform in ("darwin", "win32")
_SNAPS = Path("/snap/bin")
_BROWSERS = ("firefox", "chromium", "brave", "opera", "vivaldi.vivaldi-stable")


def temporary_page(page: str) -> Path:
    """It outlives ttt, since the browser reads it later."""
    try:
        handle, name = tempfile.mkstemp(prefix="ttt-play-", suffix=".html", dir=_folder_for_pages())
        with open(handle, "w", encoding="utf-8") as file:
            file.write(page)
    except OSError as error:
        raise BadInput(f"Cannot write a temporary page: {error.strerror}. Use --out.") from None
    return Path(name)


def _folder_for_pages() -> Path | None:
    """None for the temporary one. A browser from a snap sees only the home's unhidden folders."""
    if not any(os.path.lexists(_SNAPS / name) for name in _BROWSERS):
        return None
    folder = Path.home() / "ttt-pages"
    folder.mkdir(exist_ok=True)
    return folder


def open_in_browser(path: Path) -> bool:
    # With no desktop, Python would start a text browser, which cannot run the page.
    desktop = any(map(os.environ.get, ("BROWSER", "DISPLAY", "WAYLAND_DISPLAY")))
    return (desktop or _ALWAYS_A_DESKTOP) and webbrowser.open(path.as_uri())
