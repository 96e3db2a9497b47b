"""`crownhead perft`."""

from typing import Annotated

import typer

import rules
from crownhead.cli.errors import failing_on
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
    with failing_on(ValueError):
        count = rules.perft(start, depth, merged=merged)
    with printing():
        print(count)
