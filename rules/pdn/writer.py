"""Writing a game as PDN 3.0."""

import re
from collections.abc import Iterable, Iterator
from enum import StrEnum
from itertools import islice

from rules.game import Game, Ply, Setup, move_numbers
from rules.pdn.checkerboard import for_checkerboard
from rules.pdn.comments import braced, comment_of
from rules.pdn.tags import (
    DOUBLE_FORFEIT,
    OPTIONAL_JUMPS,
    ROSTER,
    UNFINISHED,
    result_text,
    termination_tags,
)
from rules.position import Position
from rules.text import one_line, unaccented

_WIDTH = 79


class Profile(StrEnum):
    STANDARD = "standard"
    CHECKERBOARD = "checkerboard"
    """Only what the study program CheckerBoard can read."""


def write_pdn(game: Game, profile: Profile | str = Profile.STANDARD) -> str:
    """The game's text, ending in a line break. Put a blank line between games."""
    if Profile(profile) is Profile.CHECKERBOARD:
        return "\n".join(map(_text, for_checkerboard(game)))
    return _text(game)


def _text(game: Game) -> str:
    tags = [f'[{name} "{_escaped(value)}"]' for name, value in _tags(game).items()]
    return "\n".join([*tags, "", *_lines(_movetext(game)), ""])


def _tags(game: Game) -> dict[str, str]:
    variant = game.start.variant
    given = {_tag_name(name): value for name, value in game.tags.items()}
    # The game itself says these, whatever its tags claim.
    for name in ("GameType", "FEN"):
        given.pop(name, None)
    if game.outcome or given.get("Result") != DOUBLE_FORFEIT:
        given["Result"] = result_text(game.outcome, variant)
    players = {"Black": variant.first.title(), "White": variant.first.opponent.title()}
    roster = [players.get(name, name) for name in ROSTER]
    tags = {name: given[name] for name in roster if name in given}
    tags["GameType"] = str(variant.game_type)
    if game.start != Position.start(variant):
        tags["FEN"] = game.start.fen
    tags |= given
    if variant.optional_jumps:
        tags.update([OPTIONAL_JUMPS])
    reason = tags.pop("Termination", "")
    if reason := one_line((game.outcome and game.outcome.reason) or reason):
        tags |= termination_tags(reason)
    return tags


def _tag_name(name: str) -> str:
    # A letter's number keeps two names in another alphabet apart.
    name = re.sub(r"\W", "_", unaccented(name))
    name = re.sub(r"[^A-Za-z0-9_]", lambda letter: f"_{ord(letter[0]):X}", name)
    return name[0].upper() + name[1:] if name[:1].isalpha() else f"X{name}"


def _escaped(value: str) -> str:
    return one_line(value).replace("\\", "\\\\").replace('"', '\\"')


def _movetext(game: Game) -> Iterator[str]:
    """The pieces of the move text, none of which may be broken across lines."""
    if one_line(game.comment):
        yield braced(game.comment)
    if game.entries and isinstance(game.entries[0], Setup):
        yield _setup(game.start)  # a setup before any move counts as the start position
    yield from entries_text(game)
    yield UNFINISHED  # PDN 3.0 ends every game so, and gives the result in its tag


def entries_text(game: Game, since: int = 0) -> Iterator[str]:
    """The move text of the entries from an index on."""
    first, numbered = game.start.variant.first, False
    rows = zip(game.entries, game.positions, move_numbers(game), strict=False)
    for entry, before, number in islice(rows, since, None):
        if isinstance(entry, Setup):
            yield _setup(entry.position)
            if one_line(entry.comment):
                yield braced(entry.comment)
            numbered = False
        else:
            prefix = f"{number}. " if before.turn is first else "" if numbered else f"{number}... "
            yield from _ply(prefix + before.variant.move_text(entry.move), entry)
            numbered = not entry.variations


def _setup(position: Position) -> str:
    return f'/FEN "{position.fen}"/'


def _ply(move: str, ply: Ply) -> Iterator[str]:
    glyphs = " ".join(ply.glyphs)
    yield f"{move}{' ' * glyphs.startswith('$')}{glyphs}"
    if comment := comment_of(ply):
        yield braced(comment)
    for variation in ply.variations:
        yield f"({variation})"


def _lines(pieces: Iterable[str]) -> Iterator[str]:
    line = ""
    for piece in pieces:
        if line and len(line) + 1 + len(piece) > _WIDTH:
            yield line
            line = ""
        line = f"{line} {piece}" if line else piece
    yield line
