"""What is known of the event. The hall keeps two: the arbiter's, and the public's, which lags."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

from crownhead.hall.event.model import Fact, Fixture, Result, Round, Verdict
from crownhead.hall.event.scoring import Standing, standings
from crownhead.hall.event.tournament import Tournament
from crownhead.hall.link.messages import ReportedGame
from crownhead.hall.link.programme import is_played
from rules import Game, Outcome, Side
from rules.game import unannotated
from rules.pdn import write_pdn
from rules.pdn.tags import DOUBLE_FORFEIT

_RESULTS: dict[Side | None, Result] = {Side.BLACK: "black", Side.WHITE: "white", None: "draw"}


class Copy(Fact):
    """The hall's copy of a table's scoresheet."""

    stored_as = "Copy"
    sheet: ReportedGame
    account: str
    serial: int
    at: float
    """When the sheet's clocks were right, in seconds since 1970."""

    @cached_property
    def broadcast(self) -> Game:
        """Remarks name faults, and variations need not have been final, so both wait."""
        game = self.sheet.game
        game = game if game.outcome or self.sheet.closed else unannotated(game)
        return replace(game, entries=game.entries[: self.sheet.final])


class Ledger:
    def __init__(self, tournament: Tournament, *, public: bool = False) -> None:
        self.public = public
        self.copies: dict[str, Copy] = {}
        self.verdicts: dict[str, Result | None] = {}
        self.edition = 0
        """Rises whenever the standings may have changed."""
        self.enter(tournament)

    def enter(self, fact: Tournament | Copy | Verdict) -> None:
        if isinstance(fact, Tournament):
            self.tournament = fact
            self.fixtures = {each.id: each for held in fact.rounds for each in held.fixtures()}
            self._boards: dict[tuple[int, int], list[Fixture]] = {}
            for each in self.fixtures.values():
                self._boards.setdefault((each.round, each.board), []).append(each)
        elif isinstance(fact, Verdict):
            self.verdicts[fact.id] = fact.result
        else:
            before = self.result(fact.sheet.id)
            self.copies[fact.sheet.id] = fact
            if before == self.result(fact.sheet.id):
                return
        self.edition += 1

    def current(self, as_of: float = float("inf")) -> Round | None:
        """The last round to have begun; the first is shown even before that time."""
        started = self.tournament.started
        return next((r for r in reversed(started) if r.started <= as_of or r is started[0]), None)

    def games_on(self, held: Round | None, board: int) -> list[Fixture]:
        return self._boards.get((held.number, board), []) if held else []

    def on_show(self, held: Round | None, board: int) -> Fixture | None:
        """The game that stands on a board, or else the next to be played there."""
        games = self.games_on(held, board)
        open_ = [g for g in games if (copy := self.copies.get(g.id)) and not copy.sheet.closed]
        waiting = [game for game in games if not self.is_settled(game)]
        return next(iter(open_[::-1] or waiting or games[::-1]), None)

    def result(self, game_id: str) -> Result | None:
        if verdict := self.verdicts.get(game_id):
            return verdict
        copy = self.copies.get(game_id)
        if not (outcome := copy and copy.sheet.game.outcome):
            return None
        return _RESULTS[outcome.winner]

    def is_settled(self, fixture: Fixture) -> bool:
        return bool(self.result(fixture.id)) or self.lacks_result(fixture)

    def lacks_result(self, fixture: Fixture) -> bool:
        """The players have set up the pieces again without saying who won."""
        copy = self.copies.get(fixture.id)
        left = copy and copy.sheet.closed and is_played(copy.sheet.game, fixture)
        return bool(left) and not self.result(fixture.id)

    def game(self, fixture: Fixture) -> Game:
        """The table's moves, under the hall's names and with the arbiter's result."""
        if copy := self.copies.get(fixture.id):
            game = copy.broadcast if self.public else copy.sheet.game
            tags = {**game.tags, **fixture.tags}
        else:  # The ballot is moves too, and waits for the table's first word.
            game = Game(fixture.conditions.start)
            tags = {k: v for k, v in fixture.tags.items() if k not in fixture.opening.tags}
        verdict = self.verdicts.get(fixture.id)
        if verdict == "neither":
            return replace(game, tags=tags | {"Result": DOUBLE_FORFEIT}, outcome=None)
        winner = Side(verdict) if verdict in ("black", "white") else None
        return replace(
            game, tags=tags, outcome=Outcome(winner, "arbiter") if verdict else game.outcome
        )

    def games(self, rounds: Iterable[Round]) -> list[Game]:
        """Each board's first game, and the others once they are begun or decided."""
        numbers = {each.number for each in rounds}
        return [
            self.game(each)
            for each in self.fixtures.values()
            if each.round in numbers
            and (each.game == 1 or each.id in self.copies or self.result(each.id))
        ]

    def standings(self) -> list[Standing]:
        results = {each: self.result(each) for each in self.fixtures}
        return standings(self.tournament, self._boards.values(), results)


def pdn_of(games: Iterable[Game]) -> str:
    return "\n".join(map(write_pdn, games))
