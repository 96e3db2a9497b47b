"""The process that referees an uploaded recording, stores its games, and reports in JSON lines.

It has a process of its own, at the lowest priority, so that the live game never waits for it, and
a file that crashes a decoder harms nothing.
"""

import json
import os
import sys
from collections.abc import Iterator
from pathlib import Path

from crownhead.recordings import RecordingError, read_recording
from crownhead.store import Recorder, Search, Store, StoreError
from crownhead.table import Sitting
from rules import Position
from rules.referee import BrokenSwitch, Input, Noticed, Terms, describe, read_journal
from vision.photos import PHOTO_INTERVAL_MS

_DRAFT = Path("draft.sqlite")


def _report(**news: object) -> None:
    print(json.dumps(news), flush=True)


def _inputs(source: Path, start: Position) -> Iterator[Input]:
    photos = len(list(source.iterdir())) if source.is_dir() else 0
    for item in read_recording(source, start, progress=lambda share: _report(progress=share)):
        if photos:
            _report(progress=min(1, item.t / PHOTO_INTERVAL_MS / photos))
        yield item


def _referee(source: Path, terms: Terms) -> None:
    with Recorder(_DRAFT, lambda _, text: _report(note=text)) as recorder:
        sitting = Sitting(terms, recorder)
        for item in _inputs(source, terms.start):
            for call in (call for calls in sitting.handle(item) for call in calls):
                _report(moves=len(sitting.game.moves))
                if isinstance(call, Noticed | BrokenSwitch):
                    _report(note=describe(call, variant=terms.start.variant))
        game, notices = sitting.close()
        for notice in notices:
            _report(note=notice.text)
        recorder.finish(game)


def _stored(store: Path) -> list[int | None]:
    """Only a recording that was read to its end leaves anything in the real store."""
    with Store(_DRAFT) as draft, Store(store, create=True) as real:
        games = list(map(draft.get, draft.ids(Search())))
        for game in games:
            real.copy_in(game)
        return [real.id_of(game.key) for game in games]


def _main(source: str, store: str, header: str) -> None:
    if sys.platform != "win32":
        os.nice(19)
    try:
        _referee(Path(source), read_journal([header])[0])
        if not (games := _stored(Path(store))):
            raise RecordingError(
                "no move was seen; begin the recording before the first move, with the whole "
                "board in view, or give the start position"
            )
        _report(state="done", progress=1, games=games)
    except (RecordingError, StoreError) as error:
        _report(state="failed", error=str(error))


if __name__ == "__main__":
    _main(*sys.argv[1:])
