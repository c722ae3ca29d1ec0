"""Runs Hypothesis as a guest: beside other threads, inside the user's tests, leaving no files."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import Any

import hypothesis
from hypothesis import configuration
from hypothesis import strategies as st

from ttt._processes.temporary import temporary_folder

VERSION = f"Hypothesis {hypothesis.__version__}"

# Hypothesis's folder belongs to the whole process, as does the `random` that it seeds and restores.
_ONE_AT_A_TIME = threading.Lock()


class Inconsistent(Exception):
    """The same draws went another way, so Hypothesis gave up before it had found anything."""


class _Found(Exception):
    """Tells Hypothesis that a trial is worth shrinking."""


Trial = Callable[[st.DataObject], bool]  # True if it found something


class _Hunt:
    def __init__(self, trial: Trial, max_shrinks: int) -> None:
        self._trial = trial
        self._shrinks_left = max_shrinks
        self.has_found = False
        self.error: Exception | None = None

    def finds_nothing(self, data: st.DataObject) -> None:
        if self.error or not self._shrinks_left:
            return
        if self.has_found:
            self._shrinks_left -= 1
        try:
            found = self._trial(data)
        except hypothesis.errors.Flaky:
            raise
        except Exception as error:  # Hypothesis would shrink a time-out, waiting for it each time
            self.error = error
            return
        if found:
            self.has_found = True
            raise _Found


def hunt(trial: Trial, count: int, seed: int) -> None:
    """Run up to `count` trials. Once one finds something, run up to as many more to shrink it."""
    this_hunt = _Hunt(trial, max_shrinks=count)
    # `given` refuses to be called inside the user's own test, which it knows by the thread.
    with ThreadPoolExecutor() as elsewhere:
        given_data = elsewhere.submit(hypothesis.given, st.data()).result()

    @hypothesis.seed(seed)
    @hypothesis.settings(
        max_examples=count,
        backend="hypothesis",
        database=None,
        deadline=None,
        phases=[hypothesis.Phase.generate, hypothesis.Phase.shrink],
        suppress_health_check=list(hypothesis.HealthCheck),
        verbosity=hypothesis.Verbosity.quiet,
    )
    @given_data
    def test(data: st.DataObject) -> None:
        this_hunt.finds_nothing(data)

    try:
        with _ONE_AT_A_TIME, _temporary_home(), suppress(_Found):
            test()
    except hypothesis.errors.Flaky:  # so are trials that stop early; what they saw still counts
        if not this_hunt.has_found and not this_hunt.error:
            raise Inconsistent from None
    if this_hunt.error:
        raise this_hunt.error


@contextmanager
def _temporary_home() -> Iterator[None]:
    """Hypothesis keeps caches in the current folder even when it has no database."""
    home: Any = configuration.storage_directory(intent_to_write=False)
    with temporary_folder() as folder:
        configuration.set_hypothesis_home_dir(folder)
        try:
            yield
        finally:
            # Older versions give the path itself.
            configuration.set_hypothesis_home_dir(getattr(home, "path", home))
