"""Other lines than the main one, which a game keeps as PDN text."""

from collections.abc import Sequence
from dataclasses import replace

from rules.game import Game, Ply, Setup
from rules.pdn.comments import braced
from rules.pdn.writer import entries_text
from rules.text import one_line


def with_variation(game: Game, index: int, line: Sequence[Ply | Setup], note: str = "") -> Game:
    """The game with another line, which parts from it after `index` entries.

    In PDN a variation replaces a move. So where either line has none at that place, the
    variation begins with the last move that they share; with no such move, it is a comment.
    """
    entries = game.entries
    other = replace(game, entries=(*map(_bare, entries[:index]), *line))
    pairs = list(enumerate(zip(entries, other.entries[: index + 1], strict=False)))
    at = next((i for i, pair in pairs[::-1] if all(isinstance(e, Ply) for e in pair)), None)
    text = " ".join([*entries_text(other, at or 0), *([braced(note)] if note else [])])
    if at is None or not isinstance(ply := entries[at], Ply):
        return replace(game, comment=one_line(f"{game.comment} ({text})"))
    ply = replace(ply, variations=(*ply.variations, text))
    return replace(game, entries=(*entries[:at], ply, *entries[at + 1 :]))


def _bare(entry: Ply | Setup) -> Ply | Setup:
    return Ply(entry.move) if isinstance(entry, Ply) else Setup(entry.position)
