"""gpiozero mock pins with a reed matrix, buttons and a lever wired to them."""

import threading
from collections.abc import Iterable, Sequence
from typing import Self

from gpiozero import Device
from gpiozero.pins.mock import MockFactory, MockPin

from firmware_bridge.wiring import Order, default_pins
from rules import Board

_PI_5 = "d04170"
_PATIENCE_S = 10.0


class MockBoard:
    """While entered, it is gpiozero's default pin factory, so the real drivers run on it.

    The arguments are those of `ReedMatrix`. `no_diodes` are squares whose diode is bridged or left
    out, which makes ghosts. A column reads low for `slow_reads` reads after its row lets it go.

    Faults can be planted at any time, as sets of squares: `dead` switches never close, `stuck` ones
    never open, `loose` ones come and go under a piece, and `restless` ones even without one.
    """

    def __init__(
        self,
        board: Board,
        occupied: Iterable[int] = (),
        *,
        rows: Sequence[int] | None = None,
        columns: Sequence[int] | None = None,
        squares: Order | None = None,
        no_diodes: Iterable[int] = (),
        slow_reads: int = 0,
    ) -> None:
        default_rows, default_columns = default_pins(board)
        self.rows = rows or default_rows
        self.columns = columns or default_columns
        self.occupied = frozenset(occupied)
        self.dead: set[int] = set()
        self.stuck: set[int] = set()
        self.loose: set[int] = set()
        self.restless: set[int] = set()
        self._scans = 0
        crossings = [(row, column) for row in self.rows for column in self.columns]
        self._switches: dict[int, list[tuple[int, int]]] = {row: [] for row in self.rows}
        for (row, column), square in zip(crossings, squares or board.squares, strict=True):
            if square is not None:
                self._switches[row].append((column, square))
        self._no_diodes = frozenset(no_diodes)
        self._slow_reads = slow_reads
        self._chatter: dict[int, list[bool]] = {}
        self._driven: set[int] = set()
        self._changing = threading.Condition()

    def __enter__(self) -> Self:
        self.factory = MockFactory(_PI_5, pin_class=_ForgetfulPin)
        self._column_pins = {n: self.factory.pin(n, pin_class=_ColumnPin) for n in self.columns}
        for row in self.rows:
            self.factory.pin(row, pin_class=_RowPin).wire(self, row)
        self._factory_before, Device.pin_factory = Device.pin_factory, self.factory
        return self

    def __exit__(self, *exception: object) -> None:
        Device.pin_factory = self._factory_before
        self.factory.close()

    def switch(self, square: int, closed: bool, bounces: int = 0) -> None:
        """Place or lift a piece. Its switch springs back `bounces` times, a scan each way."""
        with self._changing:
            self.occupied = self.occupied | {square} if closed else self.occupied - {square}
            self._chatter[square] = [not closed, closed] * bounces

    def contact(self, pin: int, closed: bool, bounces: int = 0) -> None:
        """Close or open a button or a lever's contact, which springs back `bounces` times."""
        mock = self.factory.pin(pin)
        for low in [closed, not closed] * bounces + [closed]:
            mock.grounded = low
            (mock.drive_low if low else mock.drive_high)()

    def wait_for_scans(self, count: int = 1) -> None:
        """Return when the board as it now stands has been scanned, whole, that many times."""
        with self._changing:
            # The scan under way may have missed the change, and the last must have ended.
            enough = self._scans + count + 1
            if not self._changing.wait_for(lambda: self._scans >= enough, _PATIENCE_S):
                raise TimeoutError("nothing is scanning the matrix")

    def _drive(self, row: int, low: bool) -> None:
        if low == (row in self._driven):
            return
        with self._changing:
            self._driven ^= {row}
            if low and row == self.rows[0]:
                self._scans += 1
                self._changing.notify_all()
            pulled = self._pulled_low()
            for number, column in self._column_pins.items():
                if column.low and number not in pulled:
                    column.rising = self._slow_reads
                column.low = number in pulled

    def _pulled_low(self) -> frozenset[int]:
        """The columns that have a path to a row that is driven low."""
        columns: frozenset[int] = frozenset()
        rows = list(self._driven)
        for row in rows:
            columns |= {column for column, square in self._switches[row] if self._closed(square)}
            # With no diode, a low column drags another row down, and that row its own columns.
            if leaking := set(filter(self._conducts, self._no_diodes)):
                rows += [
                    other
                    for other, switches in self._switches.items()
                    if other not in rows
                    and any(column in columns and square in leaking for column, square in switches)
                ]
        return columns

    def _closed(self, square: int) -> bool:
        chatter = self._chatter.get(square)
        return chatter.pop() if chatter else self._conducts(square)

    def _conducts(self, square: int) -> bool:
        if square in self.restless or (square in self.loose and square in self.occupied):
            return self._scans % 2 == 0
        return square in self.stuck or (square in self.occupied and square not in self.dead)


class _ForgetfulPin(MockPin):  # type: ignore[misc]
    """A plain mock pin keeps every change for ever."""

    grounded = False
    """A closed contact is stronger than the pull-up."""

    def _change_state(self, value: bool) -> bool:
        value = value and not self.grounded
        changed: bool = self._state != value
        self._state: bool = value
        return changed


class _RowPin(_ForgetfulPin):
    def wire(self, board: MockBoard, row: int) -> None:
        self._board, self._row = board, row

    def _change_state(self, value: bool) -> bool:
        self._board._drive(self._row, self._function == "output" and not value)
        return super()._change_state(value)


class _ColumnPin(_ForgetfulPin):
    low = False
    rising = 0

    def _get_state(self) -> bool:
        if self.rising:
            self.rising -= 1
            return False
        return self._state and not self.low
