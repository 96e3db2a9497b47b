"""The board as a sensor: piece codes on cells, to readings of numbered squares."""

from collections.abc import Sequence
from dataclasses import replace

from firmware_bridge.device import Send
from firmware_bridge.dgt.layout import LAYOUTS, Layout
from firmware_bridge.dgt.messages import BoardDump, SquareChanged
from firmware_bridge.dgt.notices import Notices, Trouble
from firmware_bridge.dgt.pieces import MARKERS, PieceSet
from rules import Position, Side
from rules.referee import Event, GameStarted, Reading, Status, Stray

_UNMISTAKABLE = 16
"""With this many pieces, no game passes through a turned or mirrored image of its own start."""

_WRONG_SIZE = Trouble("dgt_size", "dgt_size")
_WRONG_PIECES = Trouble("dgt_pieces", "dgt_pieces")


class BoardSensor:
    """It numbers the board by the layout that best fits the position expected on it.

    An exact fit settles the layout, until a new game starts or the start is set up another way.
    """

    def __init__(self, send: Send, notices: Notices, start: Position, pieces: PieceSet) -> None:
        self._send, self._notices, self._pieces = send, notices, pieces
        self._board = start.variant.board
        self._start = self._expected = _pieces_of(start, turned=False)
        self._layout, self._settled = LAYOUTS[0], False
        self.start()

    def start(self) -> None:
        """Begin a connection: its first reading is passed on, changed or not."""
        self._codes = bytearray()
        self._last: Reading | None = None

    def publish(self, events: Sequence[Event], status: Status) -> None:
        self._start = _pieces_of(status.game.start, turned=False)
        self._expected = _pieces_of(status.position, turned=status.turned)
        if any(isinstance(event, GameStarted) for event in events):
            self._settled = False

    def see_board(self, dump: BoardDump, now: int) -> None:
        fits = len(dump.codes) == self._board.size**2
        self._notices.note(_WRONG_SIZE, not fits, now)
        if fits:
            self._codes = bytearray(dump.codes)
            self._report(now)

    def see_change(self, change: SquareChanged, now: int) -> bool:
        """False if only a fresh dump can tell: on 10x10 the cell's number is not documented."""
        if len(self._codes) != 64 or change.cell >= 64:
            return False
        self._codes[change.cell] = change.code
        self._report(now)
        return True

    def _report(self, now: int) -> None:
        self._choose_layout(now)
        reading = self._read(self._layout)
        if reading != self._last:
            self._last = reading
            if reading.occupied != reading.black | reading.white:
                self._notices.note(_WRONG_PIECES, True, now)
            self._send(replace(reading, t=now))

    def _choose_layout(self, now: int) -> None:
        count = sum(map(bool, self._codes))
        if self._settled and not count == len(self._start) >= _UNMISTAKABLE:
            return
        target = self._start if self._settled else self._expected
        misfits = {each: self._misfit(each, target) for each in (self._layout, *LAYOUTS)}
        best = min(misfits, key=misfits.__getitem__)
        if not misfits[best]:
            self._layout, self._settled = best, True
            kind = "corners_right" if self._board.mirrored else "corners_left"
            self._notices.note(Trouble("mirrored", kind), best.mirrored, now)
        elif not self._settled:
            self._layout = best

    def _misfit(self, layout: Layout, target: frozenset[tuple[int, Side]]) -> int:
        reading = self._read(layout)
        seen = {(square, Side.BLACK) for square in reading.black}
        seen |= {(square, Side.WHITE) for square in reading.white}
        return len(seen ^ target) + len(reading.strays)

    def _read(self, layout: Layout) -> Reading:
        pieces, strays = {}, set()
        for cell, code in enumerate(self._codes):
            piece = self._pieces.get(code)
            if piece is None and (not code or code in MARKERS):
                continue
            row, column = layout.diagram_cell(cell, self._board.size)
            if square := self._board.square_at(row, column):
                pieces[square] = piece
            else:
                strays.add(Stray(row, column, piece.side if piece else None))
        known = {square: piece for square, piece in pieces.items() if piece}
        return Reading(
            0,
            frozenset(pieces),
            black=frozenset(each for each in known if known[each].side is Side.BLACK),
            white=frozenset(each for each in known if known[each].side is Side.WHITE),
            kings=frozenset(each for each in known if known[each].king),
            strays=frozenset(strays),
        )


def _pieces_of(position: Position, *, turned: bool) -> frozenset[tuple[int, Side]]:
    """Each piece's square and side, as the device counts them."""
    board = position.variant.board
    return frozenset(
        (board.turned(square), side.opponent) if turned else (square, side)
        for side in Side
        for square in position.pieces(side)
    )
