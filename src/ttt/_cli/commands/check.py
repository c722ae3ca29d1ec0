"""`ttt check`."""

from pathlib import Path

import click

from ttt._cli.options import PATH
from ttt._model.text import one_line


@click.command("check", short_help="Re-check a saved proof without the engine.")
@click.argument("path", type=PATH, metavar="DIR|FILE")
def command(path: Path) -> int:
    """Re-check a strategy, a certificate or a folder that --out wrote, with no engine or solver.

    If cvc5 is installed, a folder's saved queries are run again in it as well.

    \b
    Example:
      ttt verify --out proof && ttt check proof

    Exits 0 if accepted, 1 if rejected, 2 if unreadable and 4 if there is no proof to check.
    """
    from ttt._cli.progress import showing_progress
    from ttt._verifying import audit, second_solver

    folder = path.parent if path.name == "result.json" else path
    with showing_progress("check"):
        if folder.is_dir():
            findings = list(audit.audit_folder(folder))
            queries = second_solver.saved_queries(folder)
        else:
            findings, queries = [audit.audit_file(path)], []
        if second_solver.installed():
            findings += map(second_solver.rerun, queries)
    labels = {audit.REJECTED: "REJECTED", audit.NO_PROOF: "NO PROOF", audit.ACCEPTED: "ACCEPTED"}
    for finding in findings:
        click.echo(f"{labels[finding.exit_code]}  {one_line(finding.text, 2000)}")
    if folder.is_dir():
        click.echo("Only verdicts and counts were checked: odds and notes were not.")
    if queries and not second_solver.installed():
        click.echo("The saved queries were not run again. Install ttt's cvc5 extra for that.")
    worst_first = list(labels)
    return min((finding.exit_code for finding in findings), key=worst_first.index)
