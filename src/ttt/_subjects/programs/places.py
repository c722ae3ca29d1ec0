"""Finds the place of each key, and the person's mark, from nine first moves."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ttt._subjects.programs.reading import CELLS, Reading
from ttt._subjects.programs.screen import Frame, Keypad, Seen, View

Trial = Sequence[Seen]  # what was seen before a key, then after each of its actions

# The eight ways to turn or mirror a board. Key i marks place symmetry[i].
_SYMMETRIES = [
    tuple(int(place) for place in order)
    for order in (
        "012345678",
        "678345012",
        "036147258",
        "630741852",
        "210543876",
        "876543210",
        "258147036",
        "852741630",
    )
]


class FirstMoves(NamedTuple):
    """What nine first moves have shown."""

    reading: Reading  # it lacks the program's mark
    before: list[Frame]  # the boards before them, where it shows any
    after: list[Frame]


def find_places(keypad: Keypad, view: View, trials: Sequence[Trial]) -> FirstMoves | None:
    """None if the keys do not mark different places in this view."""
    shown = _boards_after(view, trials)
    # One key may find its cell taken by the program's opening; more, if that cannot be repeated.
    is_random = any(seen.rolls.unenumerated for trial in trials for seen in trial)
    for persons, places in _marks_that_follow_the_keys(shown, 5 if is_random else 8):
        after = [
            frame
            for frame, place in zip(shown, places, strict=True)
            if frame and frame[place] == persons
        ]
        before = _boards_before(view, trials, after)
        symbols = frozenset(symbol for frame in before + after for symbol in frame)
        keys = tuple(keypad[places.index(cell)] for cell in CELLS)
        return FirstMoves(Reading(keypad, keys, view, symbols - {persons}, persons), before, after)
    return None


def _boards_before(view: View, trials: Sequence[Trial], after: Sequence[Frame]) -> list[Frame]:
    """A numbered key is told from the board by having few of its symbols."""
    symbols = {symbol for frame in after for symbol in frame}
    frames = [frame for trial in trials for frame in view.frames(trial[0])[-1:]]
    return [frame for frame in frames if sum(symbol in symbols for symbol in frame) > 4]


def _boards_after(view: View, trials: Sequence[Trial]) -> list[Frame | None]:
    """The last frame of each trial, passing over one that never changes, as a numbered key."""
    shown = [[frame for seen in trial[1:] for frame in view.frames(seen)] for trial in trials]
    times = Counter(frame for frames in shown for frame in set(frames))
    changing = [[frame for frame in frames if times[frame] < 5] for frames in shown]
    return [frames[-1] if frames else None for frames in changing]


def _marks_that_follow_the_keys(
    after: Sequence[Frame | None], enough: int
) -> Iterator[tuple[str, tuple[int, ...]]]:
    """Each symbol that shows once, at another place for each key. Keypads in a grid first."""
    places_by_symbol = {
        symbol: [
            frame.index(symbol) if frame and frame.count(symbol) == 1 else -1 for frame in after
        ]
        for symbol in sorted({symbol for frame in after if frame for symbol in frame})
    }
    for symmetry in _SYMMETRIES:
        for symbol, places in places_by_symbol.items():
            if sum(place == symmetry[key] for key, place in enumerate(places)) >= enough:
                yield symbol, symmetry
    for symbol, places in places_by_symbol.items():
        if sorted(places) == list(CELLS):
            yield symbol, tuple(places)
