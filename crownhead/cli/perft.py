"""`crownhead perft`."""

from typing import Annotated

import typer

import rules
from crownhead.cli.errors import fail
from crownhead.cli.options import FenOption, VariantOption, chosen_start
from crownhead.cli.printing import printing


def perft(
    depth: Annotated[int, typer.Argument(metavar="DEPTH", help="How many plies to look ahead.")],
    fen: FenOption = None,
    variant: VariantOption = None,
    merged: Annotated[
        bool, typer.Option("--merged", help="Count routes with the same ends and victims once.")
    ] = False,
) -> None:
    """Count the move sequences of a given length, to check the rules."""
    start = chosen_start(variant, fen)
    try:
        count = rules.perft(start, depth, merged=merged)
    except ValueError as error:
        fail(str(error))
    with printing():
        print(count)
