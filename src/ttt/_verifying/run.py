"""One engine's whole run. It settles, for each side, whether a program or a function is judged.

A native `move` is judged as it stands. Otherwise the program decides each side that it offers,
and a function that ttt inferred serves for the rest, or where the program cannot be played.
"""

from contextlib import suppress
from functools import cached_property
from importlib import import_module

from ttt._loading.choosing import options_for
from ttt._loading.finding import Program
from ttt._model.arguments import EngineArguments
from ttt._model.errors import BadInput, GaveUp
from ttt._model.evidence import Evidence
from ttt._model.game import Game
from ttt._model.obstacle_kinds import CutShort
from ttt._model.obstacles.of_functions import AnswerChanged, RemembersEarlierCalls
from ttt._model.results import CHECKS, Check, Counterexample, EngineLabel, Note, Result, Shard
from ttt._programs.unplayable import NeverAsks
from ttt._running.engine import Engine
from ttt._running.memory import memory_limit
from ttt._verifying.conclusion import conclude
from ttt._verifying.function_run import load_first, sides_to_judge, verify_loaded
from ttt._verifying.settings import Settings
from ttt._verifying.watch import OnFailure, Progress, Watch

__all__ = ["refuse_to_shard_a_program", "sides_to_judge", "verify", "verify_loaded"]

_ONLY_THE_NATIVE_MOVE = Note(
    "program-not-played",
    "Only its function was judged, not the program around it. To play that, add --program.",
    "",
)


def verify(
    arguments: EngineArguments,
    game: Game | None,
    settings: Settings,
    progress: Progress = lambda _: None,
    on_failure: OnFailure = lambda *_: None,
) -> Result:
    settings.check(game or Game())
    progress("loading")
    try:
        with memory_limit(settings.max_memory):
            return _Run(arguments, game, settings, progress, on_failure).result()
    except GaveUp as error:
        name = str(arguments.engine or arguments.cmd)
        return _never_answered(name, game or Game(), settings, error)


def refuse_to_shard_a_program(arguments: EngineArguments, game: Game | None) -> None:
    """For xdist, which loads a function for itself. Raises BadInput if a program can be played."""
    settings = Settings(shard=Shard(1, 1))
    _Run(arguments, game, settings, lambda _: None, lambda *_: None).refuse_a_program()


def _never_answered(name: str, game: Game, settings: Settings, error: GaveUp) -> Result:
    evidence = Evidence(
        dict.fromkeys(CHECKS, Check("skipped", "the engine gave no answer")),
        obstacles=(CutShort(str(error), error.board),),
    )
    sides = {side: conclude(evidence, game, side, 0) for side in sides_to_judge(settings.side)}
    return Result(EngineLabel(name), game, sides, settings.start, settings.seed, settings.shard)


class _Run:
    def __init__(
        self,
        arguments: EngineArguments,
        game: Game | None,
        settings: Settings,
        progress: Progress,
        on_failure: OnFailure,
    ) -> None:
        self._arguments = arguments
        self._game = game
        self._settings = settings
        self._progress = progress
        self._on_failure = on_failure
        self._options = options_for(arguments, game, settings.start)

    def result(self) -> Result:
        program = self._options.program
        if program is None:
            return self._without_a_program()
        native = self._native_result()
        if native and _is_plainly_judged(native):
            return native._replace(notes=(*native.notes, _ONLY_THE_NATIVE_MOVE))
        if native:  # so that no side is filled by it, and a replay is of the program too
            self._arguments = self._arguments._replace(program=True)
        try:
            played = self._play(program)
        except (BadInput, GaveUp) as why_not:
            if not self._options.functions or isinstance(why_not, _Unshardable):
                raise
            return native or self._in_place_of_the_program(why_not)
        return played if native and played.sides else self._with_the_function(played)

    def refuse_a_program(self) -> None:
        if self._options.program is None or self._native_function():
            return
        try:
            self._play(self._options.program)
        except _Unshardable:
            raise
        except (BadInput, GaveUp):
            return

    @cached_property
    def _function(self) -> Engine | BadInput | GaveUp:
        try:
            return load_first(self._options.functions, self._game)
        except (BadInput, GaveUp) as error:
            return error

    def _usable_function(self) -> Engine | None:
        if not self._options.functions or not isinstance(self._function, Engine):
            return None
        return None if self._function.obstacles else self._function

    def _without_a_program(self) -> Result:
        if isinstance(self._function, Engine):
            result = verify_loaded(self._function, self._settings, self._progress, self._on_failure)
            return result if self._function.guessed else self._with_whole_games(result)
        if self._options.page and isinstance(self._function, BadInput):
            return self._with_the_function(self._play(self._options.page))
        raise self._function

    def _with_whole_games(self, result: Result) -> Result:
        """A native function's answers may have changed only because it remembers this game."""
        path, sides = self._options.python_file, dict(result.sides)
        if path is None or self._settings.shard:
            return result
        for mark, side in result.sides.items():
            changes = [
                isinstance(each, AnswerChanged | RemembersEarlierCalls) for each in side.obstacles
            ]
            if side.verdict == "inconclusive" and all(changes):
                judge = import_module("ttt._verifying.remembering").judge_by_games
                watch = Watch(self._progress, self._settings.max_memory)
                sides[mark] = judge(path, self._arguments, mark, self._settings, watch) or side
        return result._replace(sides=sides)

    def _native_function(self) -> Engine | None:
        function = self._usable_function() if self._options.may_be_native else None
        return None if function is None or function.guessed else function

    def _native_result(self) -> Result | None:
        function = self._native_function()
        if function is None:
            return None
        return verify_loaded(function, self._settings, self._progress, self._on_loss)

    def _on_loss(self, side: str, failure: Counterexample) -> None:
        if failure.kind == "loss":
            self._on_failure(side, failure)

    def _play(self, program: Program) -> Result:
        # Imported only for a program, so that a run of a function starts as quickly as it can.
        playing = import_module("ttt._verifying.program")
        watch = Watch(self._progress, self._settings.max_memory, self._on_failure)
        with playing.learn(program, self._arguments, watch) as learned:
            if self._settings.shard:
                raise _Unshardable(
                    f"{program.name} is a whole program, which is not split into shards. "
                    "Plain ttt verify plays it on every core. To shard a function in it, name "
                    "that as FILE:NAME, or add --function."
                )
            result: Result = playing.judge_program(learned, self._settings, watch)
        return result

    def _in_place_of_the_program(self, why_not: BadInput | GaveUp) -> Result:
        function = self._function
        if isinstance(function, Engine):
            result = verify_loaded(function, self._settings, self._progress, self._on_failure)
            if isinstance(why_not, NeverAsks):
                return result
            reason = str(why_not).partition("\n")[0]
            text = f"Only its function was judged, not the program around it. {reason}"
            return result._replace(notes=(*result.notes, Note("program-not-played", text, "")))
        if isinstance(why_not, NeverAsks):
            raise function
        why_not.args = (f"{why_not}\n\nNor can a function in it be called. {function}",)
        raise why_not

    def _with_the_function(self, played: Result) -> Result:
        """Lets the function fill the sides that the program leaves open."""
        wanted = sides_to_judge(self._settings.side)
        missing = [side for side in wanted if side not in played.sides and not played.settings]
        for side in missing:
            if function := self._usable_function():
                settings = self._settings._replace(side=side)
                called = verify_loaded(function, settings, self._progress, self._on_failure)
                played = _joined(played, called)
        if not played.sides:
            does = "never moves first" if wanted == "X" else "always moves first"
            raise BadInput(f"{played.engine} {does}, so it is never {wanted}. Leave out --side.")
        return played._replace(notes=(*played.notes, *self._where_the_function_is_sound(played)))

    def _where_the_function_is_sound(self, played: Result) -> list[Note]:
        """A level that loses on purpose, beside one that does not, is no news."""
        for mark, side in played.sides.items():
            is_news = (
                side.verdict == "refuted" and side.through == "program" and not played.settings
            )
            if is_news and (function := self._usable_function()):
                settings = self._settings._replace(side=mark, checks=("exhaustive",))
                with suppress(BadInput, GaveUp):
                    if verify_loaded(function, settings, self._progress).verdict == "proved":
                        return [_function_is_sound(function.label.name, mark)]
        return []


class _Unshardable(BadInput):
    """The program can be played, so a verdict on its function alone would mislead."""


def _is_plainly_judged(native: Result) -> bool:
    """A `move` that only crashes may be the person's prompt, and have that name by chance."""
    failures = [side.counterexample for side in native.sides.values() if side.counterexample]
    return native.verdict in ("proved", "partial") or any(each.kind == "loss" for each in failures)


def _joined(played: Result, called: Result) -> Result:
    (side,) = called.sides
    assumption = f"The program never plays as {side}. That side is of its function {called.engine}."
    assumptions = (*played.label.assumptions, assumption, *called.label.assumptions)
    return played._replace(
        label=played.label._replace(assumptions=assumptions),
        sides=dict(sorted({**played.sides, **called.sides}.items(), reverse=True)),
        notes=(*played.notes, *called.notes),
    )


def _function_is_sound(function: str, side: str) -> Note:
    text = (
        f"Its function {function} never loses as {side}, but the program does. "
        "So look at the code that calls it, and at any move that is made without it."
    )
    return Note("function-is-sound", text, "")
