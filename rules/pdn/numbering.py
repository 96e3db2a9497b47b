"""What the move numbers of a written game say. They never decide whose move it is."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from rules.game import Game, move_numbers
from rules.pdn.scanner import Token, shows_play
from rules.pdn.written import WrittenGame, has_moves
from rules.position import Position

_HIGHEST_START = 999
_COUNTER = re.compile(r":\s*F([0-9]{1,3})\b")


def first_move(written: WrittenGame, game: Game) -> int:
    """The number of the move that is due in a position from which the game starts."""
    if game.start == Position.start(game.start.variant):
        return 1
    for number, _, at in written.numbers[:1]:
        before = [kind for kind, _, _ in written.items[:at] if kind in ("move", "setup")]
        entries = len(before) - (before[:1] == ["setup"])  # that one is the start
        number -= move_numbers(replace(game, entries=game.entries[:entries]))[-1] - 1
        return number if 1 <= number <= _HIGHEST_START else 1
    counter = _COUNTER.search(written.tags.get("FEN", ""))  # Lidraughts adds it
    return max(1, int(counter[1])) if counter else 1


def gaps(written: WrittenGame, start: Position) -> Iterator[str]:
    """Warnings that moves may have been left out, though what is there is legal."""
    numbers, items = written.numbers, written.items
    if start == Position.start(start.variant):
        numbers = [(1, 0, 0), *numbers]
        if not has_moves(items) and any(shows_play(text) for _, text, _ in items):
            yield f"line {items[0][2]}: the only moves are in brackets, and are not played"
    for (last, _, begin), (number, line, end) in pairwise(numbers):
        if number > last + 1 or (number > last and end == begin):
            kinds = [kind for kind, _, _ in items[begin:end]]
            if "setup" not in kinds and _plies(items[begin:end]) + 1 < 2 * (number - last):
                yield f"line {line}: the numbers jump from {last} to {number}; are moves missing?"
                break
    stated = written.tags.get("PlyCount", "")
    if stated.isdecimal() and len(stated) < 9:
        plies = _plies(items)
        if plies < int(stated):
            yield (
                f"line {written.tag_lines['PlyCount']}: the PlyCount tag says {stated}, and the "
                f"moves come to {plies}; are some missing?"
            )


def _plies(items: list[Token]) -> int:
    return sum(kind in ("move", "hop") for kind, _, _ in items)
