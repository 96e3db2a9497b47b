"""What people can do to a DGT board and its clock, and what they see. Safe from any thread."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from crownhead.simulator.dgt.clock import Quirks, VirtualClock
from crownhead.simulator.dgt.wire import Wire
from firmware_bridge.device import Now
from firmware_bridge.dgt.layout import LAYOUTS, Layout
from firmware_bridge.dgt.messages import Button, ClockSide
from firmware_bridge.dgt.pieces import PIECE_SETS
from rules import Piece, Position, Side, Times
from rules.referee import clock_text


class VirtualDgt:
    """The pieces stand as in `start`, and White's end of the lever is up.

    `speed` makes the clock count faster; the serial line and the acks keep their pace.
    """

    def __init__(
        self,
        start: Position,
        now: Now,
        *,
        model: Literal["3000", "xl"] = "3000",
        pieces: Literal["draughts", "chess"] = "draughts",
        black_side: Literal["left", "right"] = "left",
        layout: Layout = LAYOUTS[0],
        quirks: Quirks | None = None,
        speed: float = 1,
    ) -> None:
        self.quirks = quirks or Quirks()
        self.layout = layout
        self.received = bytearray()
        """Every byte that the host has sent."""
        self._board = start.variant.board
        self._now, self._speed = now, speed
        self._counted = self._exchanged = now()
        self._code_of = {piece: code for code, piece in reversed([*PIECE_SETS[pieces].items()])}
        self._end = {Side.BLACK: ClockSide(black_side), Side.WHITE: ClockSide(black_side).other}
        self._codes = bytearray(self._board.size**2)
        self._clock = VirtualClock(self.quirks, xl=model == "xl", up=self._end[Side.WHITE])
        self._wire = Wire(self._codes, self._clock, self.quirks)
        self._lock = threading.RLock()
        self._piece_of = PIECE_SETS[pieces]
        self.set_up(start)

    @contextmanager
    def _moment(self) -> Iterator[int]:
        with self._lock:
            now = self._now()
            self._clock.count((now - self._counted) * self._speed)
            self._counted = now
            yield now

    def exchange(self, data: bytes) -> bytes:
        """Take the host's bytes, and return those that have gone out since the last call."""
        with self._moment() as now:
            self.received += data
            elapsed, self._exchanged = now - self._exchanged, now
            return self._wire.step(data, now, elapsed)

    def put(self, row: int, column: int, piece: Piece | None) -> Piece | None:
        """Change any cell of the diagram, of either colour, and return what stood there."""
        size = self._board.size
        cell = [self.layout.diagram_cell(each, size) for each in range(size**2)].index(
            (row, column)
        )
        with self._moment():
            before = self._piece_of.get(self._codes[cell])
            if piece != before:
                self._codes[cell] = self._code_of[piece] if piece else 0
                self._wire.square_changed(cell)
            return before

    def lift(self, square: int) -> Piece:
        piece = self.put(*self._board.cell(square), None)
        if piece is None:
            raise ValueError(f"there is no piece on {square}")
        return piece

    def place(self, square: int, piece: Piece) -> None:
        self.put(*self._board.cell(square), piece)

    def set_up(self, position: Position) -> None:
        """Lift what does not belong, then place what is missing. It also plays a move."""
        for square in self._board.squares:
            if not position.piece_at(square):
                self.put(*self._board.cell(square), None)
        for square in self._board.squares:
            self.put(*self._board.cell(square), position.piece_at(square))

    def set_clock(self, black: int, white: int, increment: int = 0) -> None:
        """Set the clock by hand, in seconds. The first press, or the run button, starts it."""
        with self._moment():
            seconds = {self._end[Side.BLACK]: black, self._end[Side.WHITE]: white}
            self._clock.set_by_hand(seconds, increment)

    def press(self, side: Side) -> None:
        """Press that side's end of the lever; nothing happens if it is down already."""
        with self._moment():
            self._clock.press(self._end[side])

    def push(self, button: Literal["back", "minus", "run", "plus", "ok"]) -> None:
        with self._moment() as now:
            self._wire.plan_ack(self._clock.push(Button[button.upper()]), now)

    @property
    def times(self) -> Times:
        with self._moment():
            black, white = (round(self._clock.ms[self._end[side]]) for side in Side)
            running = [side for side in Side if self._end[side] is self._clock.running]
            return Times(black, white, *running)

    @property
    def display(self) -> str:
        """A text in capitals, such as `JUMP`, or the left and right times: `5:00 4:59`."""
        with self._moment():
            times = " ".join(clock_text(round(self._clock.ms[end])) for end in ClockSide)
            return times if self._clock.text is None else self._clock.text

    @property
    def beeps(self) -> int:
        return self._clock.beeps

    @property
    def overruns(self) -> int:
        """How many clock commands came while another was outstanding, and were dropped."""
        return self._wire.overruns

    def remove_clock(self) -> None:
        """The board reports that it has no clock."""
        self._wire.clock_plugged = False

    def silence_clock(self) -> None:
        """The board says nothing at all about the clock."""
        self._wire.clock_talks = False

    def restore_clock(self) -> None:
        self._wire.clock_plugged = self._wire.clock_talks = True

    def power_off(self) -> None:
        """The board dies with its port still open. The clock has batteries, and counts on."""
        with self._moment():
            self._wire.powered = False
            self._wire.reset()

    def power_on(self) -> None:
        self._wire.powered = True

    def power_cycle(self) -> None:
        self.power_off()
        self.power_on()
