"""`crownhead ballot`."""

from itertools import islice
from pathlib import Path
from typing import Annotated

import typer

from crownhead.cli.errors import SOMETHING_WRONG, UNUSABLE, fail, warn
from crownhead.cli.options import EncodingOption, SeedOption
from crownhead.cli.printing import printing
from crownhead.table.ballots import chosen_deck, new_seed
from rules.ballots import RowError, SheetError, write_deck

DECKS = "two-move, three-move, eleven-man, or a CSV file of your own"


def ballot(
    name: Annotated[str, typer.Argument(metavar="[DECK]", help=f"{DECKS}.")] = "three-move",
    count: Annotated[
        int, typer.Option(metavar="N", min=1, help="How many to draw; none repeats.")
    ] = 1,
    seed: SeedOption = None,
    copy: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Instead, write the deck as CSV to edit.")
    ] = None,
    encoding: EncodingOption = None,
) -> None:
    """Draw an opening. Each line has its number, moves, position and name."""
    try:
        deck = chosen_deck(name) or fail(f"go-as-you-please has no deck; choose from: {DECKS}")
    except SheetError as error:
        fail(str(error), status_of(error))
    if copy:
        try:
            with copy.open("xb") as stream:
                stream.write(write_deck(deck).encode())
        except OSError as error:
            fail(f"cannot write {copy}: {error.strerror}; name a new file")
        return
    if count > len(deck.playable):
        fail(f"the deck has only {len(deck.playable)} playable openings; lower --count")
    if seed is None:
        seed = new_seed()
        warn(f"drawn with --seed {seed}")
    with printing():
        for drawn in islice(deck.shuffled(seed), count):
            print(f"{drawn.number}\t{drawn}\t{drawn.position.fen}\t{drawn.name}".rstrip())


def status_of(error: Exception) -> int:
    return SOMETHING_WRONG if isinstance(error, RowError) else UNUSABLE
