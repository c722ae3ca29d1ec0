"""Tests that the record describes the engine, and hunts for a real loss when it does not."""

import random
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count, takewhile, tee

from ttt import engine
from ttt._model.evidence import Evidence
from ttt._model.game import Game
from ttt._model.obstacle_kinds import HiddenState
from ttt._model.obstacles.of_functions import AnswerChanged, KeepsACount, UnenumeratedOnlyLater
from ttt._model.results import Check, Counterexample
from ttt._model.strategy import Answer, Strategy, unpack
from ttt._running.engine import Engine
from ttt._running.pool import Pool
from ttt._verifying.replaying import fault_in
from ttt._verifying.side_run import SideRun

_SOAK_SECONDS, _SOAK_QUESTIONS, _MORE_HASH_SEEDS = 0.4, 20_000, 4
_RECALL_SECONDS = 0.2  # for each state that the engine was seen in
_FRESH_GAMES, _LONG_GAMES, _HUNT_SECONDS, _EXACT_CELLS = 12, 3000, 10, 9


class _Unstable(Exception):
    """Ends the asking at the first sign that the board and the rolls do not fix the answer."""

    def __init__(self, obstacle: HiddenState) -> None:
        self.obstacle = obstacle


def ask_again(run: SideRun, so_far: Evidence) -> Evidence:
    """Ask for every answer once more, in other processes, in another order."""
    run.announce("asking again")
    bench, strategy, positions = run.bench, run.walk.strategy, run.asked_here
    shuffled = random.Random(0).sample(positions, len(positions))
    try:
        slow = _compare(bench.live, strategy, shuffled, "in a fresh process", bench.watch)
        run.slow_answers.update(slow)
        if not bench.engine.ours:
            soak(bench.engine, bench.live, strategy, positions, run.settings.seed)
    except _Unstable as unstable:
        return Evidence(obstacles=(unstable.obstacle,))
    return Evidence(asked_again=True)


def hunt(run: SideRun, so_far: Evidence) -> Evidence:
    run.announce("hunting for a live loss")
    found = _live_failure(run.bench.engine, run.side, run.scope.starts, run.settings.seed)
    if found is None:
        return Evidence()
    return Evidence({"games": Check("refuted", f"{found.kind} in a live game")}, (found,))


def _compare(
    pool: Pool,
    strategy: Strategy,
    positions: Iterable[int],
    how: str,
    watch: Callable[[int], None] = lambda _: None,
) -> dict[str, Answer]:
    """Returns the answers that were slow, so that they need not be asked a third time."""
    asked, compared = tee(positions)
    cells, slow = strategy.game.cells, {}
    answers = pool.answers(strategy.side, (unpack(each, cells) for each in asked), watch)
    difference = None
    for position, again in zip(compared, answers, strict=True):
        first = strategy.packed[position]
        if (
            again != first
            and not difference
            and (again.unenumerated or not again.plays_like(first))
        ):
            difference = (
                UnenumeratedOnlyLater(again.unenumerated)
                if again.unenumerated
                else AnswerChanged(unpack(position, cells), first, again, how)
            )
        if again.slow and not again.rolls:
            slow[unpack(position, cells)] = again
    if difference:
        raise _Unstable(difference)
    return slow


def _for(seconds: float, positions: Iterable[int]) -> Iterator[int]:
    deadline = time.monotonic() + seconds
    return takewhile(lambda _: time.monotonic() < deadline, positions)


def soak(
    loaded: Engine, pool: Pool, strategy: Strategy, positions: Sequence[int], seed: int
) -> None:
    """Spend a moment on state that shows only after many calls, or under a rare hash seed."""
    chance = random.Random(seed)
    cheap = [each for each in positions if not strategy.packed[each].slow] or list(positions[-3:])
    if not cheap:
        return

    # In a slow engine a moment buys few calls, and asking everything twice has cost enough.
    seconds = _SOAK_SECONDS if len(cheap) > 0.95 * len(positions) else _SOAK_SECONDS / 8

    def some() -> list[int]:
        return chance.sample(cheap, min(len(cheap), 2000))

    counters = _counters(pool, strategy, cheap[-1])
    many = (chance.choice(cheap) for _ in range(_SOAK_QUESTIONS))
    _compare(pool, strategy, _for(seconds, many), "after more calls")
    for runner in pool.runners:
        alone = Pool([runner], loaded.max_reruns)
        for _ in takewhile(runner.recall, count()):
            try:
                _compare(alone, strategy, _for(_RECALL_SECONDS, some()), "after another call")
            finally:
                runner.recall(sys.maxsize)
    for extra in _for(seconds, range(_MORE_HASH_SEEDS)):
        with loaded.pool(seed + 2 + extra) as fresh:
            _compare(fresh, strategy, _for(seconds, some()), "under another hash seed")
    if counters:
        raise _Unstable(KeepsACount(counters[0]))


def _counters(pool: Pool, strategy: Strategy, position: int) -> list[str]:
    found, board = [], unpack(position, strategy.game.cells)
    for runner in pool.runners:
        for _ in range(3):
            runner.run(strategy.side, [board], [""])
            found += runner.counters()
    return found


def _punishing_move(board: str, game: Game, chance: random.Random) -> int:
    """Any move that does not lose, and a win where there is one, as far as is cheap to see."""

    def worth(cell: int) -> int:
        after = engine.play(board, cell)
        if board.count(".") <= _EXACT_CELLS:
            return max(0, -engine.score(after, game)) - (engine.score(after, game) > 0)
        return 1 if engine.winner(after, game) else 0

    free = engine.free_cells(board)
    return max(chance.sample(free, len(free)), key=worth)


def _live_game(
    pool: Pool, game: Game, side: str, start: str, chance: random.Random
) -> Counterexample | None:
    board, moves, draws = start, list[int](), list[str]()
    while not engine.is_over(board, game):
        if engine.to_move(board) == side:
            answer = pool.play(side, board, f"s{chance.randrange(1000)}")
            if answer.interference:
                return None
            draws.append(answer.fault.rolls if answer.fault else answer.rolls_for(answer.cells[0]))
            if fault := fault_in(answer, board):
                return Counterexample(fault[0], start, tuple(moves), tuple(draws), fault[1])
            moves.append(chance.choice(answer.cells))
        else:
            moves.append(_punishing_move(board, game, chance))
        board = engine.play(board, moves[-1])
    lost = engine.winner(board, game) not in (None, side)
    return Counterexample("loss", start, tuple(moves), tuple(draws)) if lost else None


def _live_failure(
    loaded: Engine, side: str, starts: Sequence[str], seed: int
) -> Counterexample | None:
    """Live games: each in a fresh process, which `ttt replay` can repeat, then many in one."""
    chance, deadline = random.Random(seed), time.monotonic() + _HUNT_SECONDS
    for fresh_seed in range(seed, seed + _FRESH_GAMES):
        with loaded.pool(fresh_seed) as pool:
            if found := _live_game(pool, loaded.game, side, chance.choice(starts), chance):
                return found._replace(seed=fresh_seed)
        if time.monotonic() > deadline - _HUNT_SECONDS / 2:
            break
    if loaded.guessed:  # its own program may reset it between games, which ttt would not do
        return None
    with loaded.pool(seed) as pool:
        for earlier in range(_LONG_GAMES):
            if found := _live_game(pool, loaded.game, side, chance.choice(starts), chance):
                return found._replace(seed=seed, earlier_games=earlier)
            if time.monotonic() > deadline:
                break
    return None
