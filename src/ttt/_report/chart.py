"""Bars for the terminal, in ASCII so that they survive any encoding."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from math import ceil

from ttt._model.results import Odds

_WIDTH = 30


def bar(share: Fraction) -> str:
    """Rounded up, so that only zero is drawn as nothing."""
    return "#" * ceil(share * _WIDTH)


def _rate_with_bar(rate: Fraction) -> str:
    return f"{float(rate):6.1%} {bar(rate):{_WIDTH}}"


def rates_chart(curve: Mapping[int, Odds]) -> Iterator[str]:
    yield f"{'games':>11}  {'wins':>6} {'':{_WIDTH}} {'loses':>6}"
    for games, odds in curve.items():
        yield f"{games:>11,}  {_rate_with_bar(odds.win)} {_rate_with_bar(odds.loss)}".rstrip()


def losing_lines_chart(by_round: Mapping[int, int]) -> Iterator[str]:
    most = max(1, *by_round.values())
    yield f"{'round':>11}  {'losing lines':>12}"
    for rounds, count in by_round.items():
        yield f"{rounds:>11,}  {count:>12,} {bar(Fraction(count, most))}".rstrip()
