"""The games played at a table, one after another, each with its own referee and journal."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from crownhead.table import match
from rules import Game
from rules.referee import (
    AwaitSetUp,
    Event,
    GameOver,
    GameStarted,
    Input,
    JournalError,
    Moved,
    NewGame,
    Notice,
    PieceColours,
    Press,
    Reading,
    Referee,
    Reopened,
    Restart,
    SetTags,
    Terms,
    Tick,
    header_line,
    input_line,
    read_journal,
)

if TYPE_CHECKING:
    from crownhead.store import Recorder, StoredGame

_MOST_CARRIED = 2000
"""The inputs that a game may have had before it is found to have begun."""


class Sitting:
    """`dated` gives the tags, such as Date, that a game gets when its first move is made."""

    def __init__(
        self,
        terms: Terms,
        recorder: Recorder | None = None,
        dated: Callable[[], Mapping[str, str]] | None = None,
    ) -> None:
        self.terms = terms
        """For the next game. The one being played has its referee's."""
        self.following: Callable[[Game], Terms] | None = None
        """If set, it gives the terms of the game after this one, as a ballot or a hall does."""
        self.referee = Referee(terms)
        self._recorder, self._dated = recorder, dated
        self._begun = False
        self._looked_at = self.game, self.game
        self._carried: dict[type[Input], Input] = {}
        """The latest word from the sensor, which a new game's referee has to be told again."""
        self._recent: deque[Input] = deque(maxlen=_MOST_CARRIED)

    def take_up(self, stored: StoredGame) -> Restart | None:
        """Go on with a stored game, if it can be played here. Give the result to `handle` first."""
        try:
            terms, items = read_journal(stored.journal)
            referee = Referee(terms)
            closed = [item for item in items if _has(referee.handle(item), GameStarted)]
        except JournalError:
            return None
        if terms.start.variant is not self.terms.start.variant:
            return None
        if self._recorder:
            self._recorder.take_up(stored)
        if closed:  # The power went just as the next game began, which will close this one.
            return None
        self.referee, self._begun = referee, True
        # The stored moves stand, even if they were edited or this referee would call others.
        same = stored.game.positions in (referee.game.positions, referee.second_look().positions)
        return Restart(referee.status.t, None if same else stored.game, self.terms.start.fen)

    def handle(self, item: Input) -> Iterator[list[Event]]:
        """The calls, in batches: after each, `referee.status` is the state that goes with it."""
        while (due := self.referee.deadline) is not None and due <= item.t:
            yield from self._take(Tick(due))
            if isinstance(item, Tick) and due == item.t:
                return
        if isinstance(item, Reading | PieceColours):
            self._carried[type(item)] = item
        if isinstance(item, Reading | Press):
            self._recent.append(item)
        yield from self._take(item)

    def _take(self, item: Input) -> Iterator[list[Event]]:
        if self._recorder and not self._begun:
            self._recorder.begin(header_line(self.referee.terms), self.referee.game)
            self._begun = True
        calls = self.referee.handle(item)
        game = self.referee.game
        if self._recorder:
            self._recorder.note(input_line(item), calls, self._to_store(game))
        if calls and isinstance(calls[-1], GameStarted):
            yield calls[:-1]
            yield from self._next_game(calls[-1], item)
            return
        yield calls
        if self._dated and "Date" not in game.tags and _has(calls, Moved):
            yield from self._take(SetTags(item.t, self._dated()))
        if match.is_match(game.tags) and (_has(calls, GameOver) or _has(calls, Reopened)):
            yield from self._take(Notice(item.t, "match", match.score_text(game)))

    def _to_store(self, game: Game) -> Game:
        """With a result the end is known, though the table may be switched off before it closes."""
        if not game.outcome:
            return game
        if self._looked_at[0] is not game:
            self._looked_at = game, self.referee.second_look()
        return self._looked_at[1]

    def _next_game(self, started: GameStarted, cause: Input) -> Iterator[list[Event]]:
        last = started.last_game
        if self._recorder:
            self._recorder.finish(last)
        start = started.position
        if isinstance(cause, NewGame) and cause.terms:
            self.terms = cause.terms
        elif self.following:
            self.terms = self.following(last)
            if isinstance(cause, NewGame) and cause.fen:  # A problem is no game of the series.
                self.terms = replace(self.terms, start=start, ballot=(), tags={})
            start = self.terms.start
        elif match.is_match(last.tags) and match.is_match(self.terms.tags):
            self.terms = match.next_game(self.terms, last)
        told = self._told_again(self.referee.next_game_since, started.t)
        self.referee = Referee(replace(self.terms, start=start))
        self._begun = False
        yield [replace(started, position=start)]
        for item in told:
            yield from self._take(item)

    def _told_again(self, since: int | None, now: int) -> list[Input]:
        """What a new referee needs: the board as its game began, and all that has come since."""
        if since is None:
            return [AwaitSetUp(now), *(replace(item, t=now) for item in self._carried.values())]
        before = [item for item in self._recent if item.t <= since and isinstance(item, Reading)]
        carried = self._carried | ({Reading: before[-1]} if before else {})
        return [
            AwaitSetUp(since, now),
            *(replace(item, t=since) for item in carried.values()),
            *(item for item in self._recent if item.t > since),
            Tick(now),
        ]

    def close(self) -> Game:
        """No more is to come. The result is the last game on a second look, as it is stored."""
        game = self.referee.second_look()
        if self._recorder and self._begun:
            self._recorder.revise(game)
        return game

    def journal(self) -> list[str]:
        """That of the game being played, if games are recorded. Any thread may ask."""
        return self._recorder.journal() if self._recorder else []

    @property
    def game(self) -> Game:
        return self.referee.game


def _has(calls: list[Event], kind: type[Event]) -> bool:
    return any(isinstance(call, kind) for call in calls)
