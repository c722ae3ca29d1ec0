"""The command line: finds the commands, and turns every way of ending into its exit code."""

import gc
import io
import os
import sys
from importlib import import_module
from typing import NoReturn

import click

from ttt._cli.interrupts import unwind_on_signals
from ttt._cli.streams import protect_standard_streams
from ttt._model.errors import TttError
from ttt._model.text import printable

_COMMANDS = ("verify", "explain", "replay", "check", "merge", "solve", "tree", "play", "learn")


class _Commands(click.Group):
    """Imports only the command that is used, for a quick start."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = import_module(f"ttt._cli.commands.{cmd_name}").command
        return command


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="ttt")
def cli() -> None:
    """Prove that a tic-tac-toe engine can never lose, or see the shortest game that beats it.

    \b
    Examples:
      ttt verify                 prove the built-in minimax, three ways
      ttt verify my_engine.py    the same checks on your engine
    """


def _run() -> int:
    """Run the command in `sys.argv`, and give its exit code."""
    try:
        return cli.main(prog_name="ttt", standalone_mode=False) or 0
    except click.ClickException as error:
        shown = io.StringIO()
        error.show(shown)
        click.echo(printable(shown.getvalue()), err=True, nl=False)
        return 2
    except TttError as error:
        click.echo(f"ttt: {printable(str(error))}", err=True)
        return error.exit_code
    except (click.Abort, KeyboardInterrupt):
        click.echo("ttt: interrupted", err=True)
        return 130
    except Exception as error:  # Python's own exit code, 1, would read as "refuted"
        if os.environ.get("TTT_DEBUG"):
            sys.excepthook(type(error), error, error.__traceback__)
        cause = printable(f"{type(error).__name__}: {error}")
        click.echo(f"ttt: a fault in ttt ({cause}). Report it; TTT_DEBUG=1 shows where.", err=True)
        return 3


def main() -> NoReturn:
    unwind_on_signals()
    protect_standard_streams()
    gc.set_threshold(50_000)  # imports and walks make many objects that last, and little garbage
    exit_code = _run()
    gc.freeze()  # or Python would look through them all once more as it exits
    sys.exit(exit_code)
