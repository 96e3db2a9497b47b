"""Fitting a game to what the study program CheckerBoard can read."""

from collections.abc import Iterator

from rules.game import Game, Ply, Setup
from rules.pdn.comments import comment_of
from rules.pdn.tags import ROSTER
from rules.text import one_line, unaccented
from rules.variant import VARIANTS, Variant

# Well inside its buffers, of 1,024 bytes for a comment and about 256 for a tag.
_COMMENT_LENGTH = 800
_TAG_LENGTH = 200
# It knows no escapes, and looks for tags and comments without regard to quotes.
_STAND_INS = str.maketrans('"[]{}\\', "'()()/")
# Letters and signs that are not a plain letter with an accent.
_SPELLINGS = str.maketrans(
    dict(zip("øØłŁđĐðÐ\u0131\u00d7\u2018\u2019“”\u2013—", "oOlLdDdDix''''--", strict=True))
    | {"ß": "ss", "æ": "ae", "Æ": "Ae", "œ": "oe", "Œ": "Oe", "þ": "th", "Þ": "Th", "½": "1/2"}
)


def for_checkerboard(game: Game) -> Iterator[Game]:
    """The game in parts, each legal from its own start: CheckerBoard has no setup in mid-game."""
    strict = VARIANTS[game.start.variant.name]
    positions = [position._replace(variant=strict) for position in game.positions]
    tags = {
        name: _cut(_ascii(game.tags[name]).translate(_STAND_INS), _TAG_LENGTH)
        for name in ROSTER
        if name in game.tags and name != "Result"
    }
    start, notes, number = positions[0], [game.comment], game.first_move
    plies: list[Ply] = []
    for entry, before, after in zip(game.entries, positions, positions[1:], strict=False):
        if isinstance(entry, Ply) and entry.move in before.legal_moves:
            # A comment belongs to a move, so what came before the first move joins it.
            plies.append(Ply(entry.move, _comment([*notes, comment_of(entry)])))
            notes = []
            continue
        if plies:
            yield Game(start, tuple(plies), None, tags, "", number)
            plies, notes = [], ["Continued from the game before."]
        start, number = after, 1
        notes.append(_break_note(entry, strict))
    outcome = game.outcome and game.outcome._replace(reason="")
    yield Game(start, tuple(plies), outcome, tags, _comment(notes), number)


def _break_note(entry: Ply | Setup, variant: Variant) -> str:
    if isinstance(entry, Setup):
        return entry.comment
    return f"{variant.move_text(entry.move)} was played, with jumps optional. {comment_of(entry)}"


def _comment(notes: list[str]) -> str:
    return _cut(_ascii(" ".join(notes)), _COMMENT_LENGTH)


def _ascii(text: str) -> str:
    """CheckerBoard clears the top bit of each byte, which can turn a letter into a quote."""
    return unaccented(one_line(text).translate(_SPELLINGS)).encode("ascii", "replace").decode()


def _cut(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 3] + "..."
