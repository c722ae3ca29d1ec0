"""A whole program for `ttt replay` and `ttt play`: one line at a time, from a fresh start."""

import random
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress

from ttt._loading.choosing import Options
from ttt._model.arguments import EngineArguments
from ttt._model.errors import BadInput, GaveUp
from ttt._model.strategy import Answer
from ttt._programs.live_game import EMPTY_BOARD, LiveGame, NotAnOpening, Opening
from ttt._programs.menus import Way
from ttt._programs.runs import Runs
from ttt._programs.sampling import follow, with_scripts
from ttt._running.engine import Engine
from ttt._verifying.function_run import load_first
from ttt._verifying.program import Learned, learn
from ttt._verifying.program_failures import counterexample_of
from ttt._verifying.replaying import Replay
from ttt._verifying.settings import MAX_MEMORY_MB
from ttt._verifying.watch import Watch


@contextmanager
def program_to_play(
    options: Options, arguments: EngineArguments, side: str | None
) -> Iterator[Learned | None]:
    """With only that side's ways. None where `ttt verify` would judge it by a function."""
    with ExitStack() as stack:
        yield _learned(options, arguments, side, stack)


def _learned(
    options: Options, arguments: EngineArguments, side: str | None, stack: ExitStack
) -> Learned | None:
    if not options.program and _function_in(options):
        return None
    if options.may_be_native and (function := _function_in(options)) and not function.guessed:
        return None
    program = options.program or options.page
    assert program
    try:
        learned = stack.enter_context(
            learn(program, arguments, Watch(lambda _: None, MAX_MEMORY_MB))
        )
    except BadInput:
        if _function_in(options):
            return None
        raise
    ways = [way for way in learned.ways if side in (None, way.side)]
    if ways:
        return learned._replace(ways=ways)
    if _function_in(options):
        return None
    raise BadInput(f"{program.name} never plays as {side}. Choose the other side.")


def _function_in(options: Options) -> Engine | None:
    with suppress(BadInput):
        return load_first(options.functions, None) if options.functions else None
    return None


def replay_program(learned: Learned, moves: Sequence[int], scripts: Sequence[str]) -> Replay:
    """Tries each way through the menus, and tells of the one that keeps to the line longest."""
    attempts = []
    with Runs(learned.runs.screen, faithful=True, forks=False) as runs:
        for opening in (opening for way in learned.ways for opening in way.openings):
            scripted = with_scripts(opening, scripts) if any(scripts) else opening
            with suppress(NotAnOpening), scripted.begin(runs) as game:
                if game.side == opening.side:
                    attempts.append(_replay(game, moves, scripts))
            if attempts and attempts[-1].failure:
                return attempts[-1]
    if not attempts:
        raise GaveUp("The program did not begin as that side this time. Run it again.")
    return max(attempts, key=lambda attempt: len(attempt.moves))


def _replay(game: LiveGame, moves: Sequence[int], scripts: Sequence[str]) -> Replay:
    turn = follow(game, moves, scripts)
    if turn and turn.obstacle:
        raise GaveUp(str(turn.obstacle))
    if turn and (turn.fault or game.is_lost):
        return Replay(game.moves, counterexample_of(game, turn.fault))
    if game.moves == tuple(moves):
        return Replay(game.moves, None)
    return Replay(game.moves[:-1], None, Answer(game.moves[-1:]))


class Opponent:
    """Answers boards as a function would. After an undo, it plays the game again up to there."""

    def __init__(self, runs: Runs, way: Way) -> None:
        self._runs = runs
        self._openings = way.openings
        self._opening: Opening = way.openings[0]
        self._turns: list[tuple[int, str]] = []  # the person's cell, and the script that followed
        self._game: LiveGame | None = None

    def __call__(self, board: str) -> Answer:
        is_its_first_turn = board.count(".") >= 8
        if is_its_first_turn:
            self._opening = random.choice(self._openings)
        game = self._game if self._game and self._is_next(board) else self._play_again(board)
        if board == EMPTY_BOARD:
            return Answer(game.moves)
        (cell,) = _differences(game.board, board)
        self._turns.append((cell, f"s{random.getrandbits(20)}"))
        turn = game.play(*self._turns[-1])
        if turn.obstacle:
            raise GaveUp(str(turn.obstacle))
        return Answer(() if turn.reply is None else (turn.reply,), turn.fault)

    def close(self) -> None:
        if self._game:
            self._game.run.close()

    def _is_next(self, board: str) -> bool:
        if self._game is None or self._game.board.count(".") != board.count(".") + 1:
            return False
        return len(_differences(self._game.board, board)) == 1

    def _play_again(self, board: str) -> LiveGame:
        self.close()
        turns_kept = max(0, (8 - board.count(".")) // 2)
        del self._turns[turns_kept:]
        with suppress(NotAnOpening):
            self._game = self._opening.begin(self._runs)
            for turn in self._turns:
                if self._game.board[turn[0]] == ".":
                    self._game.play(*turn)
            if board == EMPTY_BOARD or self._is_next(board):
                return self._game
        raise GaveUp("The program did not play as before, so ttt cannot get back to this board.")


def _differences(board: str, other: str) -> list[int]:
    return [cell for cell, mark in enumerate(board) if mark != other[cell]]
