"""What the options of `crownhead hall` enter in an event: conditions, players and pairings."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from crownhead.cli.ballot import status_of
from crownhead.cli.errors import fail, warn
from crownhead.hall.director import Director, amended
from crownhead.hall.event.model import Conditions
from crownhead.hall.event.tournament import System, Tournament
from crownhead.hall.hall import Hall
from crownhead.hall.store import HallStore
from crownhead.table.ballots import chosen_deck, new_seed
from rules.ballots import MAX_SHEET_BYTES, SheetError
from rules.text import legacy_notice

UNNAMED = "Checkers tournament"


class Sheet(NamedTuple):
    file: Path
    data: bytes


@dataclass(frozen=True)
class Entries:
    conditions: Mapping[str, object] = field(default_factory=dict)
    players: Sheet | None = None
    pairings: Sheet | None = None
    system: System | None = None
    rounds: int = 1

    def new_event(self) -> Tournament:
        """All is tried in memory first: an event left by a mistake would become "the last"."""
        conditions = amended(Conditions(name=UNNAMED, seed=new_seed()), self.conditions)
        chosen_deck(conditions.ballot)
        event = Tournament(conditions=conditions).with_conditions(conditions)
        with HallStore(Path(":memory:")) as trial:
            self.enter(Hall(trial, event))
        return event

    def enter(self, hall: Hall) -> None:
        director = Director(hall)
        # The name only chooses the event, in whatever letter case.
        director.amend({what: value for what, value in self.conditions.items() if what != "name"})
        _load(self.players, director.enter_players)
        _load(self.pairings, director.import_pairings)
        if self.system:
            director.pair(self.system, self.rounds)


def sheet(file: Path | None) -> Sheet | None:
    if file is None:
        return None
    try:
        with file.open("rb") as stream:
            data = stream.read(MAX_SHEET_BYTES + 1)
    except OSError as error:
        fail(f"cannot read {file}: {error.strerror}; check the path")
    if notice := legacy_notice(data):
        warn(f"{file}: {notice}")
    return Sheet(file, data)


def _load(given: Sheet | None, take: Callable[[bytes], None]) -> None:
    if given:
        try:
            take(given.data)
        except SheetError as error:
            fail(f"{given.file}: {error}", status_of(error))
