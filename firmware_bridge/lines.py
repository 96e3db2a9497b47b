"""The text of the serial link: calls and state as lines, and incoming bytes cut into lines."""

import re
import textwrap

from rules import ENGLISH, Move, Times, Variant
from rules.referee import (
    BrokenSwitch,
    Crowned,
    Event,
    GameOver,
    Huffed,
    JumpRequired,
    Paused,
    Reminder,
    Status,
    clock_text,
)
from rules.text import unaccented

LONGEST_LINE = 250
"""Either way, without the line's end. The longest FEN of a 10x10 board fits."""

_JUMP = re.compile(r"(?<=[0-9])X(?=[A-J]?[0-9])")
_BACKSPACES = b"\x08\x7f"
_CONTINUATIONS = bytes(range(0x80, 0xC0))
"""In UTF-8, the bytes of a letter that follow its first."""


def encode(line: str) -> bytes:
    """One line of printable ASCII in capitals, whatever the text holds. Jumps keep their `x`."""
    plain = re.sub("[^ -~]", "?", unaccented(" ".join(line.split())).upper())
    if len(plain) > LONGEST_LINE:
        # Half a move would be read as another move.
        plain = plain[: LONGEST_LINE + 1].rsplit(" ", 1)[0][:LONGEST_LINE]
    return _JUMP.sub("x", plain).encode("ascii") + b"\r\n"


def event_line(event: Event, variant: Variant = ENGLISH) -> str:
    names = _names(event, variant)
    words = [names.get(word, word) for word in event.headline()]
    if isinstance(event, GameOver) and event.winner is None:
        words[1] = "draw"
    return " ".join(words)


def _names(event: Event, variant: Variant) -> dict[str, str]:
    """The variant's own text for each move or square that the event gives in numbers."""
    if isinstance(event, BrokenSwitch | Crowned | Huffed | Reminder):
        squares = event.squares if isinstance(event, Reminder) else [event.square]
        return {str(square): variant.square_name(square) for square in squares}
    values = event.moves if isinstance(event, JumpRequired) else vars(event).values()
    return {str(move): variant.move_text(move) for move in values if isinstance(move, Move)}


def clock_line(clocks: Times) -> str:
    return (
        f"clock {clock_text(clocks.black)} {clock_text(clocks.white)} {clocks.running or 'stopped'}"
    )


def state_lines(status: Status, t: int) -> list[str]:
    """All that a display needs to redraw itself: the position, then each call that still stands."""
    position, standing = status.position, list[Event]()
    if status.jumps:
        standing.append(JumpRequired(t, position.turn, status.jumps))
    if status.fault:
        standing.append(status.fault)
    if status.paused:
        standing.append(Paused(t))
    if status.game.outcome:
        standing.append(GameOver(t, *status.game.outcome))
    lines = [f"state {position.turn} {position.fen}"]
    lines += [event_line(event, position.variant) for event in standing]
    if status.expected:
        lines.append(f"expected {position.variant.move_text(status.expected)}")
    return [*lines, clock_line(clocks)] if (clocks := status.clocks_at(t)) else lines


def legal_lines(status: Status) -> list[str]:
    """The legal moves, on as many lines as they need. A finished game has none."""
    position = status.position
    moves = () if status.game.outcome else position.legal_moves
    head, texts = f"legal {position.turn}", " ".join(map(position.variant.move_text, moves))
    lines = textwrap.wrap(texts, LONGEST_LINE - len(head) - 1, break_on_hyphens=False)
    return [f"{head} {line}" for line in lines] or [head]


class LineReader:
    """Takes CR, LF or both as a line's end, and backspace as a terminal's user means it."""

    def __init__(self) -> None:
        self._line = bytearray()

    def feed(self, data: bytes) -> list[str]:
        """The lines completed, less blank ones. One that is too long stays too long, but is cut."""
        lines = []
        for byte in data:
            if byte in b"\r\n":
                if self._line.strip():
                    lines.append(self._line.decode(errors="replace"))
                self._line.clear()
            elif len(self._line) > LONGEST_LINE:
                continue
            elif byte in _BACKSPACES:
                self._line[:] = self._line.rstrip(_CONTINUATIONS)[:-1]
            elif byte:  # Plugging a cable in often makes a NUL.
                self._line.append(byte)
        return lines
