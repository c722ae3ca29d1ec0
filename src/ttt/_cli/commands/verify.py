"""`ttt verify`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import click

from ttt._cli.engines import engine_arguments, engine_options
from ttt._cli.options import json_option, out_folder_option
from ttt._model.errors import TttError
from ttt._model.game import Game

if TYPE_CHECKING:
    from ttt._model.results import Result


@click.command("verify", short_help="Prove that an engine never loses, or show how to beat it.")
@click.argument("engines", nargs=-1, metavar="[ENGINE]...")
@click.option(
    "--side",
    type=click.Choice(["X", "O", "both"], case_sensitive=False),
    default="both",
    metavar="X|O|both",
    help="The engine's side.  [default: both]",
)
@click.option("--checks", default="exhaustive,games,z3", show_default=True, metavar="LIST")
@click.option(
    "--from",
    "start",
    type=click.Choice(["start", "any"], case_sensitive=False),
    default="start",
    help="any: every position that is not already lost.",
)
@click.option(
    "--jobs", type=int, metavar="N", help="Processes of the engine.  [default: as needed]"
)
@click.option("--seed", default=0, metavar="N", help="For random games and Python's hashes.")
@click.option("--shard", metavar="I/N", help="Walk only part I of N, for ttt merge.")
@click.option("--max-memory", type=int, metavar="MB", help="Give up past this.  [default: 2000]")
@out_folder_option
@json_option
@engine_options
def command(
    engines: tuple[str, ...],
    game: Game | None,
    side: str,
    checks: str,
    start: Literal["start", "any"],
    jobs: int | None,
    seed: int,
    shard: str | None,
    max_memory: int | None,
    out: Path | None,
    as_json: bool,
    **flags: Any,
) -> int:
    """Prove that ENGINE never loses, or show a shortest game that beats it.

    ENGINE is FILE.py[:NAME], FILE.js[:NAME], package.module:NAME, a strategy or learned file, or
    one of minimax (the default), any-best, first-free, random, newell-simon and search. How to
    call a file is inferred; --board and the flags after it override that. The engine's code runs
    with your rights.

    \b
    Examples:
      ttt verify my_engine.py --out proof
      ttt verify --cmd ./my_engine --game 4x4:4 --jobs 2
      ttt verify class/*.py

    Exits 0 if proved, 1 if refuted, 2 on bad input and 4 if inconclusive.
    """
    from ttt._cli.progress import showing_progress
    from ttt._cli.verdicts import conclude
    from ttt._model.results import Unjudged
    from ttt._model.shard import parse_shard
    from ttt._verifying.run import verify
    from ttt._verifying.settings import Settings

    names = tuple(name.strip().lower() for name in checks.split(","))
    settings = Settings(
        side, names, start, jobs, seed, None if shard is None else parse_shard(shard)
    )
    settings = settings if max_memory is None else settings._replace(max_memory=max_memory)
    settings.check(game or Game())
    specs = [engine_arguments(engine, flags) for engine in engines or [None]]
    if out:
        from ttt._formats.folder import claim_folder

        claim_folder(out)
    results: list[Result | Unjudged] = []
    for arguments in specs:
        name = str(arguments.engine or arguments.cmd or "minimax")
        try:
            with showing_progress(name) as progress:
                results.append(verify(arguments, game, settings, progress))
        except Exception as error:
            if not specs[1:]:
                raise
            code = error.exit_code if isinstance(error, TttError) else 3
            results.append(Unjudged(name, str(error), code))
    return conclude(results, out, as_json)
