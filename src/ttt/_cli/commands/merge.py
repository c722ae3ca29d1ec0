"""`ttt merge`."""

from pathlib import Path

import click

from ttt._cli.options import PATH, json_option, out_folder_option
from ttt._model.errors import BadInput


@click.command("merge", short_help="Give one verdict from the folders of all shards.")
@click.argument("folders", nargs=-1, required=True, type=PATH, metavar="DIR...")
@out_folder_option
@json_option
def command(folders: tuple[Path, ...], out: Path | None, as_json: bool) -> int:
    """Join the shards of one run, walk the whole record again, and give one verdict.

    \b
    Example:
      ttt verify --shard 1/2 --out part1
      ttt verify --shard 2/2 --out part2
      ttt merge part1 part2 --out proof
    """
    from ttt._cli.progress import showing_progress
    from ttt._cli.verdicts import conclude
    from ttt._formats.folder import claim_folder
    from ttt._verifying.merge import merge
    from ttt._verifying.parts import read_part

    if out:
        if out.resolve() in {folder.resolve() for folder in folders}:
            raise BadInput(f"--out {out} would replace that shard. Choose another folder.")
        claim_folder(out)
    with showing_progress("merge"):
        result = merge([read_part(folder) for folder in folders])
    return conclude(result, out, as_json)
