"""What a search for a fix comes to."""

from collections.abc import Mapping
from typing import NamedTuple


class Fix(NamedTuple):
    """An edit with which `ttt verify` proves the engine."""

    line: int
    diff: str
    file_name: str
    mended_source: str
    is_perfect: bool  # it also made no mistake when it was asked about every other position
    switches_off: int | None = None  # a line that it keeps from running


class FixSearch(NamedTuple):
    fix: Fix | None
    tried: Mapping[str, int]  # how many edits, by kind
    max_seconds: float
    proved: str  # what a fix is proved of, such as "the program"
    ran_out_of_time: bool = False
    unproved: tuple[Fix, str] | None = None  # it passed the sifting; and why it has no proof
