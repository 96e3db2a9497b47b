"""How the `games` commands name the store, and the games in it."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from typing import Annotated

import typer

from crownhead.cli.errors import fail
from crownhead.cli.options import as_typed
from crownhead.home import store_file
from crownhead.store import Result, Search, Store, StoreError
from rules import ENGLISH, Variant
from rules.pdn import outcome_from

RESULTS = "black, white, draw or unfinished"

GameArgument = Annotated[
    int, typer.Argument(metavar="GAME", help="The game's number in `crownhead games list`.")
]
OriginalOption = Annotated[
    bool, typer.Option("--original", help="As it was played or imported, before any edit.")
]
PlayerOption = Annotated[
    list[str] | None,
    typer.Option(
        "--player",
        metavar="NAME",
        callback=as_typed,
        help="Part of a name. Give it twice for a pairing.",
    ),
]
DateOption = Annotated[
    str | None, typer.Option("--date", metavar="DATE", help="As 2025-03-14, 2025-03 or 2025.")
]
SinceOption = Annotated[
    str | None, typer.Option("--since", metavar="DATE", help="On this date or later.")
]
UntilOption = Annotated[
    str | None, typer.Option("--until", metavar="DATE", help="On this date or earlier.")
]
ResultOption = Annotated[
    str | None, typer.Option("--result", metavar="RESULT", help=f"Who won: {RESULTS}.")
]


@contextmanager
def opened_store(create: bool = False) -> Iterator[Store]:
    try:
        with Store(store_file(), create=create) as store:
            yield store
    except StoreError as error:
        fail(str(error))


def chosen_search(
    players: list[str] | None,
    day: str | None,
    since: str | None,
    until: str | None,
    result: str | None,
) -> Search:
    if day and (since or until):
        fail("give either --date, or --since and --until")
    starter_won = _starter_won(result) if result else None
    return Search(
        tuple(players or ()),
        chosen_date(day or since),
        chosen_date(day or until),
        chosen_result(result, ENGLISH) if result is not None and starter_won is None else None,
        starter_won,
    )


def _starter_won(result: str) -> bool | None:
    """None unless the result is the score of a win."""
    outcome = outcome_from(result, ENGLISH)
    return outcome.winner is ENGLISH.first if outcome and outcome.winner else None


def chosen_date(text: str | None) -> str:
    if text is None:
        return ""
    match = re.fullmatch(r"([0-9]{4})(?:[-./]([0-9]{1,2})(?:[-./]([0-9]{1,2}))?)?", text)
    parts = [int(part) for part in match.groups() if part] if match else [0]
    try:
        return date(*[*parts, 1, 1][:3]).isoformat()[: 1 + 3 * len(parts)]
    except ValueError:
        fail(f"cannot read the date {text!r}; put the year first: 2025-03-14, 2025-03 or 2025")


def chosen_result(text: str, variant: Variant) -> Result:
    if outcome := outcome_from(text, variant):
        return Result(outcome.winner or Result.DRAW)
    try:
        return Result.UNFINISHED if text == "*" else Result(text.lower())
    except ValueError:
        fail(f"cannot read the result {text!r}; write {RESULTS}, or a score such as 1-0")
