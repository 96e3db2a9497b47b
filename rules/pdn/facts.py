"""What the tags of a written game say of its players and its result, in any language."""

import re

from rules.board import Side
from rules.dates import date_of
from rules.game import Outcome
from rules.pdn import tags as pdn_tags
from rules.pdn.game_type import tag_recoloured
from rules.pdn.written import WrittenGame
from rules.variant import Variant
from rules.words import COLOURS, VERDICTS, words_in


def facts_of(
    written: WrittenGame, variant: Variant, recoloured: bool
) -> tuple[dict[str, str], Outcome | None]:
    """The game's tags under their standard names, less those that its outcome says."""
    first = variant.first.opponent if recoloured else variant.first
    seats = {"P1": first.title(), "P2": first.opponent.title(), "Red": "Black"}
    # In a set of red and black pieces, it is White that is red.
    if {"Red", "Black"} <= (named := set(map(pdn_tags.seat_of, written.tags))):
        seats["Red"] = "Black" if "White" in named else "White"
    tags = _translated(written.tags, seats)
    if reason := tags.pop(pdn_tags.REASON, ""):
        tags["Termination"] = reason
    if doubt := date_of(tags)[1]:
        written.warnings.append(f"line {written.tag_lines.get('Date', written.line)}: {doubt}")
    result = tags.pop("Result", "")
    tagged = pdn_tags.outcome_from(result, variant) or _in_words(result, variant, seats, recoloured)
    if recoloured:
        tags = {tag_recoloured(name): value for name, value in tags.items()}
    return tags, _outcome(written, variant, tags, result, tagged)


def _translated(given: dict[str, str], seats: dict[str, str]) -> dict[str, str]:
    """A tag keeps its own name where the standard one already has a value."""
    tags: dict[str, str] = {}
    for name, value in given.items():
        if name in ("FEN", "GameType") or (name, value) == pdn_tags.OPTIONAL_JUMPS:
            continue
        seat, rest = pdn_tags.meaning(name)
        standard = seats.get(seat, seat) + rest
        if standard != name and all(
            pdn_tags.is_unknown(each.get(standard, "")) for each in (given, tags)
        ):
            name = standard
        if name not in tags or not pdn_tags.is_unknown(value):
            tags[name] = value
    return tags


def _in_words(
    result: str, variant: Variant, seats: dict[str, str], recoloured: bool
) -> Outcome | None:
    """As in `Remise`, `Les blancs gagnent`, `Black resigns` and `1-0 (time)`."""
    words = words_in(result)
    verdicts = {VERDICTS[word] for word in words if word in VERDICTS}
    colours = {seats.get(COLOURS[word], COLOURS[word]) for word in words if word in COLOURS}
    if verdicts == {"draw"}:
        return Outcome(None)
    if not colours:
        return pdn_tags.outcome_from(re.split(r"[(,]?\s*[^\W\d½]", result[:100])[0], variant)
    if len(colours) != 1 or not (len(words) == 1 or verdicts in ({"win"}, {"loss"})):
        return None
    side = Side(colours.pop().lower())
    return Outcome(side.opponent if ("loss" in verdicts) != recoloured else side)


def _outcome(
    written: WrittenGame,
    variant: Variant,
    tags: dict[str, str],
    result: str,
    tagged: Outcome | None,
) -> Outcome | None:
    ending = pdn_tags.outcome_from(written.result, variant)
    where = f"line {written.tag_lines.get('Result', written.line)}"
    if tagged and ending and tagged != ending:
        written.warnings.append(
            f"{where}: the Result tag says {result} and the moves end with {written.result}; "
            "the tag is taken"
        )
    if outcome := tagged or ending:
        return outcome._replace(reason=tags.pop("Termination", ""))
    if pdn_tags.DOUBLE_FORFEIT in map(pdn_tags.plain_result, (result, written.result)):
        tags["Result"] = pdn_tags.DOUBLE_FORFEIT
    elif not pdn_tags.is_unknown(result):
        written.warnings.append(
            f"{where}: cannot read the result {result[:40]!r}; write 1-0, 0-1 or 1/2-1/2"
        )
    return None
