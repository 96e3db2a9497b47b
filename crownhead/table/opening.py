"""Opening a table for the day: its terms, and the game or match that was left unfinished."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from queue import SimpleQueue

from crownhead import home
from crownhead.settings import Settings
from crownhead.store import Recorder, Search, Store, StoreError
from crownhead.table import match
from crownhead.table.ballots import Dealer, chosen_deck
from crownhead.table.loop import Table
from crownhead.table.sitting import Sitting
from crownhead.table.timeline import Timeline
from rules import Game, Position
from rules.referee import Notice, Terms, TimeControl

_GAMES_TO_LOOK_BACK = 50
_TAKEN_UP = (
    "Game {id} was unfinished, and goes on with the next move. "
    "To start afresh, set up the pieces or give the command NEW."
)


@contextmanager
def open_table(
    settings: Settings,
    start: Position,
    *,
    speed: float = 1.0,
    devices: bool = True,
    abandon: bool = False,
) -> Iterator[Table]:
    """A table that stores its games, and has taken up the one that was left unfinished."""
    notices: SimpleQueue[Notice] = SimpleQueue()
    table: Table | None = None

    def tell(topic: str, text: str) -> None:
        if table and not table.closed:
            table.send(Notice(table.now(), topic, text))
        else:
            notices.put(Notice(0, topic, text))

    terms, store = terms_of(settings, start, devices=devices), home.store_file()
    deck = chosen_deck(settings.game.ballot, start)
    try:
        with Recorder(store, tell) as recorder:
            terms = match_terms(terms, store) if settings.game.match or deck else terms
            dealer = deck and Dealer(deck, terms, lambda text: tell("ballot", text))
            terms = dealer.terms if dealer else terms
            sitting, stored = Sitting(terms, recorder, date_tags), recorder.unfinished()
            restart = sitting.take_up(stored, abandon=abandon) if stored else None
            table = Table(sitting, Timeline(restart.t if restart else 0, speed))
            if dealer:
                sitting.following = dealer.following
                table.attach(dealer)
            if stored and restart:
                table.send(restart)
                table.send(Notice(restart.t, "resumed", _TAKEN_UP.format(id=stored.id)))
            while not notices.empty():
                table.send(notices.get())
            yield table
    finally:
        while not notices.empty():  # The store's last words come after the outputs have gone.
            print(notices.get().text, file=sys.stderr)


def terms_of(settings: Settings, start: Position, *, devices: bool = True) -> Terms:
    game = settings.game
    tags = {"Event": game.event, "Site": game.site, "Black": game.black, "White": game.white}
    tags[match.SEED_TAG] = game.ballot_seed
    return Terms(
        start,
        game.rules,
        game.mode,
        frozenset(game.coach),
        TimeControl.parse(game.clock),
        lever=devices and any(device.has_lever for device in settings.devices()),
        flag_ends_game=game.flag_ends_game,
        ballot_on_clock=game.ballot_on_clock,
        tags={name: value for name, value in tags.items() if value},
    )


def date_tags() -> dict[str, str]:
    now = datetime.now().astimezone()
    return {"Date": f"{now:%Y.%m.%d}", "Time": f"{now:%H:%M:%S}"}


def match_terms(terms: Terms, store: Path) -> Terms:
    """The next game of these players' match: that of the same event, or with no event, today's."""
    terms = match.first_game(terms)
    players = {terms.tags["Black"], terms.tags["White"]}

    def belongs(game: Game) -> bool:
        occasion = {**date_tags(), **terms.tags}
        name = "Event" if "Event" in occasion else "Date"
        same_players = {game.tags.get("Black"), game.tags.get("White")} == players
        return same_players and match.is_match(game.tags) and game.tags.get(name) == occasion[name]

    try:
        with Store(store) as games:
            newest = games.ids(Search(players=tuple(players)))[-_GAMES_TO_LOOK_BACK:]
            played = (games.revisions(game_id)[-1].game for game_id in reversed(newest))
            last = next(filter(belongs, played), None)
    except StoreError:  # The recorder tells the players of it.
        last = None
    return match.next_game(terms, last) if last else terms
