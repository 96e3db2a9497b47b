"""The event as a whole, and each step that its organiser can take. Steps raise `HallError`."""

import secrets
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Literal, Self

from crownhead.hall.errors import HallError
from crownhead.hall.event.model import (
    MAX_ROUNDS,
    Conditions,
    Fact,
    Fixture,
    Opening,
    Player,
    Round,
)
from crownhead.hall.event.pairing import round_robin
from rules import ENGLISH
from rules.ballots import GO_AS_YOU_PLEASE, Deck
from rules.referee import TimeControl, TimeControlError

System = Literal["round-robin", "double-round-robin", "match"]


class Tournament(Fact):
    stored_as = "Tournament"
    conditions: Conditions
    players: tuple[Player, ...] = ()
    rounds: tuple[Round, ...] = ()
    all_play_all: bool = False

    @property
    def started(self) -> list[Round]:
        return [each for each in self.rounds if each.conditions]

    @property
    def coming(self) -> Round | None:
        return next((each for each in self.rounds if not each.conditions), None)

    def with_conditions(self, conditions: Conditions) -> Self:
        try:
            TimeControl.parse(conditions.clock)
        except TimeControlError as error:
            raise HallError(str(error)) from None
        if self.started and conditions.variant != self.conditions.variant:
            raise HallError("the variant cannot change once a round has begun; start a new event")
        if conditions.ballot != GO_AS_YOU_PLEASE:
            if conditions.variant != ENGLISH.name:
                raise HallError("ballots are for English checkers; choose go-as-you-please")
            if conditions.games % 2:
                raise HallError("each ballot is played twice; give a round an even number of games")
        return self.model_copy(update={"conditions": conditions})

    def with_players(self, players: Sequence[Player]) -> Self:
        """Pairings still to be played are dropped if they no longer fit."""
        names = {player.name for player in players}
        for each in self.started:
            if gone := [name for name in each.players if name not in names]:
                raise HallError(
                    f"{gone[0]} was paired in round {each.number} and is not in this list; "
                    "keep everyone who has played, spelt as before"
                )
        stand = all(names.issuperset(each.players) for each in self.rounds)
        if self.all_play_all and not self.started:
            stand = len(names) == len(self.players) and stand
        rounds = self.rounds if stand else tuple(self.started)
        return self.model_copy(update={"players": tuple(players), "rounds": rounds})

    def with_pairings(self, given: Sequence[Round]) -> Self:
        """A file may repeat the rounds that have begun, but not change them."""
        rounds = {each.number: each for each in self.rounds}
        for each in given:
            held = rounds.get(each.number)
            if not (held and held.conditions):
                rounds[each.number] = each
            elif (held.pairings, set(held.byes)) != (each.pairings, set(each.byes)):
                raise HallError(
                    f"round {each.number} has begun with other pairings; "
                    "leave it out of the file, or withdraw the round first"
                )
        if missing := set(range(1, max(rounds))) - rounds.keys():
            raise HallError(f"round {min(missing)} has no pairings; add them first")
        names = dict.fromkeys(name for each in given for name in each.players)
        found = tuple(Player(name=name, number=n) for n, name in enumerate(names, 1))
        ordered = tuple(rounds[number] for number in sorted(rounds))
        return self.model_copy(update={"players": self.players or found, "rounds": ordered})

    def paired(self, system: System, match_rounds: int = 1) -> Self:
        """Pair the whole event, in the order of the players' numbers."""
        names = [player.name for player in sorted(self.players, key=lambda p: p.number)]
        if len(names) < 2 or (system == "match" and len(names) != 2):
            needed = "two players" if system == "match" else "two players or more"
            raise HallError(f"a {system} takes {needed}, and there are {len(names)}; load the list")
        cycles = {"round-robin": 1, "double-round-robin": 2, "match": match_rounds}[system]
        rounds = round_robin(names, cycles)
        if len(rounds) > MAX_ROUNDS:
            raise HallError(f"that would take over {MAX_ROUNDS} rounds; import Swiss pairings")
        kept = self.model_copy(update={"rounds": tuple(self.started), "all_play_all": True})
        return kept.with_pairings(rounds)

    def with_round_started(self, deck: Deck | None, now: float) -> Self:
        if not (coming := self.coming):
            raise HallError(f"round {len(self.rounds) + 1} has no pairings; load or make them")
        games = self.conditions.games
        slots = [f"{p.board}.{game}" for p in coming.pairings for game in range(1, games + 1)]
        started = {
            # The tables are sent these, and the seed would tell them the ballots to come.
            "conditions": self.conditions.model_copy(update={"seed": ""}),
            "started": now,
            "openings": tuple(islice(self._openings(deck), (games + 1) // 2)),
            "ids": {slot: _new_id(coming.number, slot) for slot in slots},
        }
        return self._with_round(coming.model_copy(update=started))

    def with_round_withdrawn(self) -> Self:
        last = self.started[-1]
        return self._with_round(Round(number=last.number, pairings=last.pairings, byes=last.byes))

    def with_game_afresh(self, fixture: Fixture) -> Self:
        held, slot = self.rounds[fixture.round - 1], f"{fixture.board}.{fixture.game}"
        ids = held.ids | {slot: _new_id(held.number, slot)}
        return self._with_round(held.model_copy(update={"ids": ids}))

    def _with_round(self, changed: Round) -> Self:
        rounds = tuple(changed if each.number == changed.number else each for each in self.rounds)
        return self.model_copy(update={"rounds": rounds})

    def _openings(self, deck: Deck | None) -> Iterator[Opening]:
        """None comes up again while the deck, even an edited one, has any that has not."""
        while deck is None:
            yield Opening(fen=self.conditions.start.fen)
        drawn = [each.tags.get("Ballot") for held in self.started for each in held.openings]
        cards = list(islice(deck.shuffled(self.conditions.seed), len(deck.playable)))
        while True:
            ballot = min(cards, key=lambda card: drawn.count(str(card)))
            drawn.append(str(ballot))
            yield Opening(
                fen=ballot.start.fen, moves=tuple(map(str, ballot.moves)), tags=ballot.tags
            )


def _new_id(round_number: int, slot: str) -> str:
    return f"{round_number}.{slot}-{secrets.token_hex(3)}"
