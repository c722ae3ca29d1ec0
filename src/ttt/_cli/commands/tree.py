"""`ttt tree`."""

import json

import click

from ttt._cli.options import json_option


# Unknown options are let through so that a tree may start with a negative leaf.
@click.command("tree", context_settings={"ignore_unknown_options": True})
@click.argument("source", metavar="JSON|FILE")
@click.option(
    "--branching",
    type=click.IntRange(min=2),
    metavar="N",
    help="Read a flat list of leaves, with N children to each node.",
)
@click.option(
    "--depth",
    type=click.IntRange(min=0),
    metavar="N",
    help="Stop N moves down, and score a node there by the mean of its leaves.",
)
@click.option("--alpha-beta", is_flag=True, help="Prune, and show the branches skipped.")
@json_option
def command(
    source: str, branching: int | None, depth: int | None, alpha_beta: bool, as_json: bool
) -> None:
    """Run minimax on any game tree. The first player maximises.

    \b
    Examples:
      ttt tree '[[3,5],[2,9]]' --alpha-beta
      ttt tree '[3,5,2,9,12,5,23,23]' --branching 2
    """
    from ttt._trees import drawing, reading, searching

    if source.startswith("--"):
        raise click.NoSuchOption(source)
    tree = reading.read_tree(source, branching)
    result, root = searching.search(tree, depth, prune=alpha_beta)
    if as_json:
        skipped = {"skipped": list(searching.skipped_paths(root))} if alpha_beta else {}
        click.echo(json.dumps({"value": result.value, "path": result.path, **skipped}))
        return
    click.echo(drawing.draw(root, result.path))
    click.echo(
        f"\nValue {drawing.number(result.value)}, by the path {list(result.path)} (marked *). "
        f"Nodes scored: {result.evaluated:,}."
    )
