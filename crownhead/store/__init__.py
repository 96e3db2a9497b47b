"""The game store: an SQLite file with each game's moves, journal and rulings."""

from crownhead.store.database import DamagedStoreError, StoreError
from crownhead.store.dates import DateError, date_tag, typed_date
from crownhead.store.edits import (
    Edit,
    EditError,
    check_edition,
    edition_of,
    ply_ends,
    tried,
    with_moves,
)
from crownhead.store.games import NoSuchGameError, Revision, Store, StoredGame
from crownhead.store.imports import Imported, import_games, import_store, is_store
from crownhead.store.recorder import Recorder
from crownhead.store.search import Result, Search, Summary

__all__: list[str] = []
