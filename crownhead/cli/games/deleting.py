"""`crownhead games delete` and `undelete`."""

from typing import Annotated

import typer

from crownhead.cli.errors import printable, warn
from crownhead.cli.games.options import opened_store
from crownhead.cli.printing import printing
from crownhead.store import Store, StoredGame

_Games = Annotated[
    list[int], typer.Argument(metavar="GAME...", help="The numbers in `crownhead games list`.")
]


def delete(game_ids: _Games) -> None:
    """Take games out of every list and export. `undelete` brings them back."""
    with opened_store() as store:
        store.delete(games := _chosen(store, game_ids, deleted=False))
    with printing():
        _report(games, "deleted")
        if games:
            print("To undo this: crownhead games undelete", *(stored.id for stored in games))


def undelete(game_ids: _Games) -> None:
    """Bring deleted games back. `list --deleted` shows them."""
    with opened_store() as store:
        store.undelete(games := _chosen(store, game_ids, deleted=True))
    with printing():
        _report(games, "back")


def _chosen(store: Store, game_ids: list[int], *, deleted: bool) -> list[StoredGame]:
    games = [store.get(game_id) for game_id in dict.fromkeys(game_ids)]
    for stored in games:
        if stored.deleted != deleted:
            warn(f"game {stored.id} is {'deleted already' if stored.deleted else 'not deleted'}")
    return [stored for stored in games if stored.deleted == deleted]


def _report(games: list[StoredGame], state: str) -> None:
    """With enough of each game for a mistyped number to be noticed."""
    for stored in games:
        tags = stored.game.tags
        players = " v ".join(tags.get(side) or side for side in ("Black", "White"))
        facts = ", ".join(filter(None, [players, tags.get("Event"), tags.get("Date")]))
        print(printable(f"Game {stored.id} is {state}: {facts}."))
