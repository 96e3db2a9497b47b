"""A table's games of the event, as scoresheets: those in its store, and the one being played."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from crownhead.hall.link.messages import Incident, ReportedGame
from crownhead.store import Search, Store, StoredGame
from crownhead.store.games import UnreadableGameError
from rules import Game, Ply, Times, record
from rules.referee import (
    CorrectMove,
    Event,
    Final,
    GameStarted,
    Input,
    JournalError,
    Revised,
    Status,
    TakeBack,
    TakenBack,
    read_journal,
)

GAME_TAG = "HallGame"
"""Names the hall and the game, so that a stored game is known again after any restart."""

_GAMES_TO_LOOK_BACK = 500
_MOST_INCIDENTS = 200
_INCIDENTS = {"fault", "second_offence", "flag", "draw_claimable", "condoned", "broken_switch"}
_GAPS = {"lost", "break"}


class _Corrections:
    """When the arbiter changed the record: the referee calls that a takeback too."""

    def __init__(self) -> None:
        self.times: set[int] = set()
        self._now = 0

    def overhear(self, item: Input) -> None:
        self._now = max(self._now, item.t)  # The referee's time never goes back.
        if isinstance(item, TakeBack | CorrectMove):
            self.times.add(self._now)


class Scorebook:
    def __init__(self, hall: str) -> None:
        self._hall = hall
        self.sheets: dict[str, ReportedGame] = {}
        self.playing: str | None = None
        self._final_plies = 0
        self._noted: Game | None = None
        self._corrections = _Corrections()

    def overhear(self, item: Input) -> None:
        """Give it each input before the calls that it brings."""
        self._corrections.overhear(item)

    def tag_for(self, game_id: str) -> dict[str, str]:
        return {GAME_TAG: f"{self._hall}/{game_id}"}

    def id_of(self, game: Game) -> str | None:
        hall, _, game_id = game.tags.get(GAME_TAG, "").partition("/")
        return game_id if hall == self._hall else None

    def stored(self, path: Path, only: str | None = None) -> Iterator[tuple[str, StoredGame]]:
        """The newest stored game under each id; an older one was a false start."""
        seen = set()
        with Store(path) as store:
            numbers = sorted(store.ids(Search()) + store.ids(Search(deleted=True)))
            for number in reversed(numbers[-_GAMES_TO_LOOK_BACK:]):
                try:
                    game_id = self.id_of(store.revisions(number)[-1].game)
                    if game_id and game_id not in seen and only in (None, game_id):
                        seen.add(game_id)
                        yield game_id, store.get(number)
                except UnreadableGameError:
                    continue

    def catch_up(self, path: Path) -> None:
        """Raises `StoreError`."""
        for game_id, stored in self.stored(path):
            corrections = _Corrections()
            if any(call["event"] == TakenBack.name for call in stored.rulings):
                with suppress(JournalError):
                    for item in read_journal(stored.journal)[1]:
                        corrections.overhear(item)
            self._close(game_id, stored.game, _incidents(stored.rulings, corrections))

    def note(self, events: Sequence[Event], status: Status) -> list[str]:
        """Take an output's news, and return the ids of the sheets that it changed."""
        changed, game = [], status.game
        for event in events:
            if isinstance(event, GameStarted) and self.playing:
                self._close(self.playing, event.last_game, self.sheets[self.playing].incidents)
                changed, self.playing = [self.playing], None
        if not (game_id := self.id_of(game)):
            return changed
        before = self.sheets.get(game_id)
        if game_id != self.playing:  # It is new, or else taken up after a restart.
            self.playing, self._final_plies = game_id, len(game.moves)
            before = before if game.entries else None
        elif before and not events and game == self._noted and _on_time(before, status):
            return changed
        self._follow_finals(events)
        text = before.record if before and game == self._noted else record.encode(game)
        self._noted = game
        fresh = _incidents((event.as_json() for event in events), self._corrections)
        incidents = (before.incidents if before else ()) + fresh
        self.sheets[game_id] = ReportedGame(
            id=game_id,
            record=text,
            final=_final_entries(game, self._final_plies),
            incidents=incidents[-_MOST_INCIDENTS:],
            t=status.t,
            clocks=status.clocks,
            clock_delay=status.delay,
        )
        return [*changed, game_id]

    def _follow_finals(self, events: Sequence[Event]) -> None:
        for event in events:
            if isinstance(event, Final):
                self._final_plies = event.ply
            elif isinstance(event, Revised | TakenBack):
                standing = event.ply - 1 if isinstance(event, Revised) else event.plies
                self._final_plies = min(self._final_plies, standing)

    def _close(self, game_id: str, game: Game, incidents: tuple[Incident, ...]) -> None:
        times = [entry.clocks for entry in game.entries if isinstance(entry, Ply) and entry.clocks]
        self.sheets[game_id] = ReportedGame(
            id=game_id,
            record=record.encode(game),
            final=len(game.entries),
            closed=True,
            incidents=incidents[-_MOST_INCIDENTS:],
            clocks=Times(times[-1].black, times[-1].white) if times else None,
        )


def _on_time(sheet: ReportedGame, status: Status) -> bool:
    """Whether the clocks show what the hall will have made of the sheet's by now."""
    then = Status(
        sheet.t, status.game, status.position, clocks=sheet.clocks, delay=sheet.clock_delay
    )
    return then.clocks_at(status.t) == status.clocks


def _final_entries(game: Game, final_plies: int) -> int:
    plies = [at for at, entry in enumerate(game.entries) if isinstance(entry, Ply)]
    return len(game.entries) if game.outcome or final_plies >= len(plies) else plies[final_plies]


def _incidents(
    rulings: Iterable[Mapping[str, Any]], corrections: _Corrections
) -> tuple[Incident, ...]:
    found = []
    for call in rulings:
        t, event = round(call["t"] * 1000), call["event"]
        if event == TakenBack.name and t not in corrections.times:
            found.append(Incident(t=t, event=event, detail=str(call["plies"] // 2 + 1)))
        elif (call.get("kind") or call.get("topic")) in _GAPS:
            found.append(Incident(t=t, event=call.get("kind") or call["topic"]))
        elif event in _INCIDENTS:
            kind = call.get("kind") or call.get("reason", "")
            detail = str(call.get("text") or call.get("square", ""))
            found.append(
                Incident(t=t, event=event, side=call.get("side"), kind=kind, detail=detail)
            )
    return tuple(found)
