"""Shows on stderr that long work is going on. Short work shows nothing."""

import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ttt._model.text import one_line

_QUIET_SECONDS = 1.5
_LOG_EVERY_SECONDS = 5


def _show(status: Callable[[], str], done: threading.Event) -> None:
    if not sys.stderr.isatty():
        while not done.wait(_LOG_EVERY_SECONDS):
            print(status(), file=sys.stderr, flush=True)
    elif not done.wait(_QUIET_SECONDS):
        from rich.console import Console  # slow to import, and short work never gets here
        from rich.text import Text

        with Console(stderr=True).status(Text(status())) as spinner:
            while not done.wait(0.2):
                spinner.update(Text(status()))


@contextmanager
def showing_progress(subject: str) -> Iterator[Callable[[str], None]]:
    """Yields a function that takes the latest news."""
    latest_news = "working"
    began = time.monotonic()
    done = threading.Event()

    def tell(news: str) -> None:
        nonlocal latest_news
        latest_news = news

    def status() -> str:
        return one_line(f"{subject}: {latest_news} ({time.monotonic() - began:.0f} s)")

    thread = threading.Thread(target=_show, args=(status, done), daemon=True)
    thread.start()
    try:
        yield tell
    finally:
        done.set()
        thread.join()
