"""Finds the places and the marks from nine first moves: one with each key."""

from collections import Counter
from collections.abc import Iterator, Sequence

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


class NoReply(Exception):
    """The person's marks appear, and no others."""


def find_reading(keypad: Keypad, view: View, trials: Sequence[Trial]) -> Reading | None:
    """None if the keys do not mark different places in this view."""
    before = [_last_frame(view, trial[:1]) for trial in trials]
    after = _boards_after(view, trials)
    # One key may find its cell taken by the program's opening; more, if that cannot be repeated.
    is_random = any(seen.rolls.unenumerated for trial in trials for seen in trial)
    for persons, places in _marks_that_follow_the_keys(after, 5 if is_random else 8):
        played = [
            frame
            for frame, place in zip(after, places, strict=True)
            if frame and frame[place] == persons
        ]
        programs = _programs_mark(played, persons)
        empty = _empty_looks(played, before) - {persons, programs}
        keys = tuple(keypad[places.index(cell)] for cell in CELLS)
        return Reading(keypad, keys, view, empty, persons, programs)
    return None


def _last_frame(view: View, seen: Sequence[Seen]) -> Frame | None:
    frames = [frame for each in seen for frame in view.frames(each)]
    return frames[-1] if frames else None


def _boards_after(view: View, trials: Sequence[Trial]) -> list[Frame | None]:
    """The last frame of each trial, passing over one that never changes, as a numbered key."""
    shown = [[frame for seen in trial[1:] for frame in view.frames(seen)] for trial in trials]
    times = Counter(frame for frames in shown for frame in set(frames))
    changing = [[frame for frame in frames if times[frame] < 5] for frames in shown]
    return [frames[-1] if frames else None for frames in changing]


def _marks_that_follow_the_keys(
    after: Sequence[Frame | None], enough: int
) -> Iterator[tuple[str, tuple[int, ...]]]:
    """Each look that shows once, at another place for each key. Keypads like a grid come first."""
    places_by_look = {
        look: [frame.index(look) if frame and frame.count(look) == 1 else -1 for frame in after]
        for look in sorted({look for frame in after if frame for look in frame})
    }
    for symmetry in _SYMMETRIES:
        for look, places in places_by_look.items():
            if sum(place == symmetry[key] for key, place in enumerate(places)) >= enough:
                yield look, symmetry
    for look, places in places_by_look.items():
        if sorted(places) == list(CELLS):
            yield look, tuple(places)


def _programs_mark(played: Sequence[Frame], persons: str) -> str:
    """It is on nearly every board, and never on many cells, as the look of a free cell is."""
    boards_with = Counter(
        look for frame in played for look in set(frame) if look != persons and frame.count(look) < 4
    )
    # A cell's own number is missing from the board on which the person took that cell.
    numbers = {look for look in boards_with if _is_a_cells_own(look, played, persons)}
    for look, boards in boards_with.most_common():
        if look not in numbers and boards > len(played) / 2:
            return look
    raise NoReply


def _is_a_cells_own(look: str, played: Sequence[Frame], persons: str) -> bool:
    places = {cell for frame in played for cell in CELLS if frame[cell] == look}
    return len(places) == 1 and any(frame[min(places)] == persons for frame in played)


def _empty_looks(played: Sequence[Frame], before: Sequence[Frame | None]) -> frozenset[str]:
    looks = frozenset(look for frame in played for look in frame)
    for frame in before:
        is_the_board = frame and sum(look in looks for look in frame) > 4  # and no numbered key
        if frame and is_the_board:
            looks |= set(frame)
    return looks
