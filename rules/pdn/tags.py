"""PDN's tags: their names, and how they state a result."""

import re
from functools import lru_cache

from rules.game import DrawReason, Outcome
from rules.variant import Variant
from rules.words import COLOURS, PLAYER, TAG_NAMES, folded

ROSTER = ("Event", "Site", "Date", "Round", "Black", "White", "Result")
"""The recommended tags, in their order when Black starts."""

OPTIONAL_JUMPS = ("Jumps", "optional")
"""Our own tag, for a game played by the house rule that a jump may be declined."""

REASON = "TerminationReason"
"""Our own tag, for what the few values of `Termination` cannot say."""

UNFINISHED = "*"
DOUBLE_FORFEIT = "0-0"
"""No `Outcome` says this, so a game keeps it among its tags."""

KNOWN = {
    name.lower(): name
    for name in [
        *ROSTER,
        *("GameType", "FEN", "PlyCount", "Termination", "ResultFormat", "Annotator", "Jumps"),
        *("TimeControl", "TimeControlBlack", "TimeControlWhite", "UTCTime", "UTCDate"),
        *("EventDate", "EventSponsor", "PublicationDate", REASON),
        *(
            side + fact
            for side in ("Black", "White")
            for fact in ("Time", "Title", "Rating", "Elo", "FmjdId", "NA", "Type")
        ),
    ]
}
_SEATS = {
    **COLOURS,
    **dict.fromkeys(("dark", "blackred", "redblack"), "Black"),
    "light": "White",
    **dict.fromkeys(("p1", "player1", "first"), "P1"),
    **dict.fromkeys(("p2", "player2", "second"), "P2"),
}
_PLAYER = f"(?:{'|'.join(PLAYER.split())})?"
_SEAT = re.compile(f"{_PLAYER}({'|'.join(_SEATS)}){_PLAYER}(|time|title|rating|elo)")

# PDN leaves the values of `Termination` to PGN, which has these eight.
_TERMINATIONS = {
    **{value: value for value in ("abandoned", "adjudication", "death", "emergency", "normal")},
    **{value: value for value in ("rules infraction", "time forfeit", "unterminated")},
    **dict.fromkeys(("no_pieces", "blocked", "resignation", "agreement", *DrawReason), "normal"),
    "time": "time forfeit",
    "arbiter": "adjudication",
}

DASHES = "\u2010\u2011\u2012\u2013\u2014\u2015\u2212\u00ad"
_PLAIN_SCORE = str.maketrans({"½": "1/2"} | dict.fromkeys(f"{DASHES}:", "-"))


def result_text(outcome: Outcome | None, variant: Variant) -> str:
    """`1-0`, or `2-0`, is a win for the side that starts: Black, in English checkers."""
    if outcome is None:
        return UNFINISHED
    win = variant.points_for_win
    if outcome.winner is None:
        return "1-1" if win == 2 else "1/2-1/2"
    return f"{win}-0" if outcome.winner is variant.first else f"0-{win}"


@lru_cache(maxsize=64)
def outcome_from(result: str, variant: Variant) -> Outcome | None:
    """The outcome that a result states, by any of the usual scores. None if it states none."""
    first, second = variant.first, variant.first.opponent
    winners = {
        **dict.fromkeys(["1-0", "2-0"], first),
        **dict.fromkeys(["0-1", "0-2"], second),
        **dict.fromkeys(["1/2-1/2", "1/2", "0.5-0.5", "0,5-0,5", "1-1", "draw", "drawn"], None),
    }
    score = plain_result(result)
    return Outcome(winners[score]) if score in winners else None


def plain_result(result: str) -> str:
    return "".join(result.lower().translate(_PLAIN_SCORE).split())


def termination_tags(reason: str) -> dict[str, str]:
    """The standard's value for why a game ended, if it has one; and the reason, if it says more."""
    value = _TERMINATIONS.get(reason.lower())
    return ({"Termination": value} if value else {}) | ({} if reason == value else {REASON: reason})


def is_unknown(value: str) -> bool:
    return not value.strip("*?-. ")


@lru_cache(maxsize=256)
def meaning(name: str) -> tuple[str, str]:
    """The player that a tag is about, if any, and the rest of its name in English.

    `Blanc` gives `("White", "")`, `P1Elo` gives `("P1", "Elo")`, and `Datum` `("", "Date")`.
    """
    key = folded(name).replace("_", "")
    if name not in KNOWN.values() and (match := _SEAT.fullmatch(key)):
        return _SEATS[match[1]], match[2].title()
    return (name, "") if name in ("Black", "White") else ("", TAG_NAMES.get(key, name))


@lru_cache(maxsize=256)
def seat_of(name: str) -> str:
    """`Black`, `White`, `Red`, `P1` or `P2`, if the tag gives that player's name."""
    seat, rest = meaning(name)
    return "" if rest else seat


def is_known(name: str) -> bool:
    seat, rest = meaning(name)
    return bool(seat) or rest.lower() in (*KNOWN, "variant")


@lru_cache(maxsize=256)
def standard_name(name: str) -> str:
    """A tag's name as the standard spells it, from any letter case."""
    if name.isupper() or name.islower():
        return KNOWN.get(name.lower(), name.capitalize())
    return KNOWN.get(name.lower(), name[0].upper() + name[1:])
