"""Random games: Hypothesis draws the opponent's moves against the live engine, and shrinks.

Finding nothing proves nothing. This is the check that tests the record against the engine.
"""

import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import NamedTuple

import hypothesis
from hypothesis import configuration
from hypothesis import strategies as st

from ttt._model.game import Game
from ttt._model.results import BadLine
from ttt._model.strategy import Answer

GAMES = 100
VERSION = f"Hypothesis {hypothesis.__version__}"
Play = Callable[[str, str], Answer]  # board, draws -> one live answer
Admits = Callable[[str, int], bool]  # may the opponent take this cell, in this shard?


class Mismatch(NamedTuple):
    board: str
    recorded: Answer
    live: Answer


class Games(NamedTuple):
    played: tuple[tuple[int, ...], ...]  # shrinking included
    finding: BadLine | Mismatch | None


def completes_line(board: Sequence[str], cell: int, game: Game) -> bool:
    """Whether the mark on `cell` is one of k in a row, counting outwards from it."""
    row, column = divmod(cell, game.width)

    def reach(down: int, right: int) -> int:
        r, c, length = row + down, column + right, 0
        while 0 <= r < game.height and 0 <= c < game.width:
            if board[r * game.width + c] != board[cell]:
                break
            r, c, length = r + down, c + right, length + 1
        return length

    axes = ((0, 1), (1, 0), (1, 1), (1, -1))
    return any(reach(down, right) + 1 + reach(-down, -right) >= game.k for down, right in axes)


class _Match(NamedTuple):
    game: Game
    side: str
    play: Play
    record: Mapping[str, Answer]
    starts: Sequence[str]
    admits: Admits | None

    def one_game(self, data: st.DataObject, moves: list[int]) -> BadLine | Mismatch | None:
        start = data.draw(st.sampled_from(self.starts))
        board, draws = list(start), list[str]()
        luck = data.draw(st.integers(0, 255))
        while free := [cell for cell, mark in enumerate(board) if mark == "."]:
            mark = "X" if board.count("X") == board.count("O") else "O"
            text = "".join(board)
            choices: Sequence[int] = [c for c in free if not self.admits or self.admits(text, c)]
            if mark == self.side:
                draws.append(f"s{luck * self.game.cells + len(moves)}")
                answer = self.play(text, draws[-1])
                if text in self.record and not _within(answer, self.record[text]):
                    return Mismatch(text, self.record[text], answer)
                if answer.fault or not answer.cells or not set(answer.cells) <= set(free):
                    kind = answer.fault.kind if answer.fault else "illegal"
                    return BadLine(kind, start, tuple(moves), tuple(draws))
                choices = answer.cells
            elif not choices:
                break
            cell = choices[data.draw(st.integers(0, len(choices) - 1)) if choices[1:] else 0]
            board[cell] = mark
            moves.append(cell)
            if completes_line(board, cell, self.game):
                lost = mark != self.side
                return BadLine("loss", start, tuple(moves), tuple(draws)) if lost else None
        return None


def _within(live: Answer, recorded: Answer) -> bool:
    if recorded.unenumerated:  # that record never claimed to be whole
        return True
    return set(live.cells) <= set(recorded.cells) and bool(recorded.fault or not live.fault)


class _Found(Exception):
    """Tells Hypothesis that a game is worth shrinking."""


@contextmanager
def _no_files_left() -> Iterator[None]:
    """Hypothesis keeps caches in the current folder even when it has no database."""
    before = configuration.storage_directory(intent_to_write=False)
    with tempfile.TemporaryDirectory(prefix="ttt-") as folder:
        configuration.set_hypothesis_home_dir(folder)
        try:
            yield
        finally:
            configuration.set_hypothesis_home_dir(getattr(before, "path", before))  # type: ignore[arg-type,unused-ignore]


def play_games(
    game: Game,
    side: str,
    play: Play,
    record: Mapping[str, Answer],
    starts: Sequence[str],
    seed: int,
    admits: Admits | None = None,
) -> Games:
    match = _Match(game, side, play, record, starts, admits)
    played: list[tuple[int, ...]] = []
    findings: list[tuple[int, BadLine | Mismatch]] = []
    stopped: list[Exception] = []

    @hypothesis.seed(seed)
    @hypothesis.settings(
        max_examples=GAMES,
        database=None,
        deadline=None,
        phases=[hypothesis.Phase.generate, hypothesis.Phase.shrink],
        report_multiple_bugs=False,
        suppress_health_check=list(hypothesis.HealthCheck),
        verbosity=hypothesis.Verbosity.quiet,
    )
    @hypothesis.given(st.data())
    def never_fails(data: st.DataObject) -> None:
        if stopped:  # shrinking a time-out would wait for it again and again
            return
        moves: list[int] = []
        try:
            finding = match.one_game(data, moves)
        except hypothesis.errors.HypothesisException:
            raise
        except Exception as error:
            stopped.append(error)
            return
        played.append(tuple(moves))
        if finding:
            findings.append((len(moves), finding))
            raise _Found

    # An engine with hidden state makes games flaky; what was seen is kept all the same.
    with _no_files_left(), suppress(_Found, hypothesis.errors.Flaky):
        never_fails()
    if stopped:
        raise stopped[0]
    shortest = min(reversed(findings), key=lambda found: found[0], default=(0, None))
    return Games(tuple(played), shortest[1])
