"""`ttt.verify`, `ttt.assert_holds` and `ttt.assert_unbeatable`."""

import os
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, Literal

from ttt import _run
from ttt._model.arguments import TIMEOUT, Calling, EngineArguments
from ttt._model.claims import Stated, clean
from ttt._model.errors import BadInput
from ttt._model.game import parse_game
from ttt._model.results import CHECKS, Result
from ttt._model.settings import MAX_MEMORY_MB, Settings
from ttt.claims import BY_NAME

EngineLike = Callable[..., Any] | str | os.PathLike[str] | None


def verify(
    engine: EngineLike = None,
    game: str | None = None,
    side: str = "both",
    *,
    claims: Iterable[Stated] | Stated = (),
    checks: Iterable[str] = CHECKS,
    start: Literal["start", "any"] = "start",
    scope: Literal["games", "positions"] | None = None,
    options: Mapping[str, Any] | None = None,
    cmd: str | None = None,
    calling: Mapping[str, Any] | None = None,
    program: bool = False,
    function: bool = False,
    menu: Iterable[str] = (),
    level: str = "all",
    allow_network: bool = False,
    timeout: float = TIMEOUT,
    games: int | None = None,
    jobs: int | None = None,
    seed: int = 0,
    max_reruns: int | None = None,
    max_memory: int = MAX_MEMORY_MB,
    out: str | os.PathLike[str] | None = None,
) -> Result:
    """Check a function `move(board, player)`, or an ENGINE string, as `ttt verify` does.

    A claim is a name, or a function `(board, player, cell)` that is true of a good move.
    The engine runs in a child process. Bad arguments, and an engine that cannot be loaded,
    raise ValueError.
    """
    if unknown := set(calling or ()) - set(Calling._fields):
        raise BadInput(f"calling has no {min(unknown)!r}. Use: {', '.join(Calling._fields)}.")
    target = os.fspath(engine) if isinstance(engine, os.PathLike) else engine
    arguments = EngineArguments(
        target,
        cmd,
        dict(options or {}),
        Calling(**(calling or {})),
        timeout,
        max_reruns,
        program=program,
        function=function,
        menu=(menu,) if isinstance(menu, str) else tuple(map(str, menu)),
        level=level,
        allow_network=allow_network,
    )
    names = tuple(checks.split(",") if isinstance(checks, str) else checks)
    side = side.upper() if side in ("x", "o") else side
    settings = Settings(side, names, start, jobs, seed, None, max_memory, games=games, scope=scope)
    stated = [claims] if isinstance(claims, str) or callable(claims) else claims
    names_of: dict[Stated, str] = {judge: name for name, judge in BY_NAME.items()}
    settings = settings._replace(claims=clean(names_of.get(claim, claim) for claim in stated))
    if out is not None:
        from ttt._formats.folder import claim_folder

        claim_folder(Path(out))
    result = _run.verify(arguments, None if game is None else parse_game(str(game)), settings)
    if out is not None:
        from ttt._report.folder import save

        save(Path(out), result)
    return result


def assert_unbeatable(
    engine: EngineLike = None, game: str | None = None, side: str = "both", **how: Any
) -> Result:
    """Raise AssertionError, showing the losing game, unless `verify` proves the engine."""
    __tracebackhide__ = True
    return assert_holds(engine, game=game, side=side, **how)


def assert_holds(engine: EngineLike = None, *claims: Stated, **how: Any) -> Result:
    """Raise AssertionError, showing a game that breaks one, unless `verify` proves every claim."""
    __tracebackhide__ = True
    result = verify(engine, claims=claims, **how)
    if result.verdict != "proved":
        from ttt._report.summary import summary

        raise AssertionError(summary(result))
    return result
