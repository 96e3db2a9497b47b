"""`crownhead check`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from crownhead.cli.errors import SOMETHING_WRONG, failing_on, printable
from crownhead.cli.options import EncodingOption, PdnVariantOption, chosen_variant
from crownhead.cli.pdn_files import UnreadableError, pdn_games
from crownhead.cli.printing import counted, printing
from rules.pdn import ReadGame


def check(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A PDN file, or - for standard input.")
    ],
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON line a game.")] = False,
    variant: PdnVariantOption = None,
    encoding: EncodingOption = None,
) -> None:
    """Check that every game of a PDN file is legal. Exits 1 if any is not."""
    games = illegal = 0
    with printing(), failing_on(UnreadableError):
        for read in pdn_games(file, chosen_variant(variant)):
            games += 1
            illegal += bool(read.error)
            if as_json:
                print(json.dumps(_verdict(read)))
            elif read.error:
                print(printable(f"Game {read.number}, {read.error}"))
        if not as_json:
            print(f"{counted(games, 'game')}: {games - illegal:,} legal, {illegal:,} not.")
    if illegal:
        raise typer.Exit(SOMETHING_WRONG)


def _verdict(read: ReadGame) -> dict[str, object]:
    verdict = {
        "game": read.number,
        "legal": not read.error,
        "plies": len(read.game.moves) if read.game else 0,
        "fen": read.position.fen if read.position else None,
        "tags": read.tags,
    }
    extras = {"error": read.error, "warnings": read.warnings}
    return verdict | {name: value for name, value in extras.items() if value}
