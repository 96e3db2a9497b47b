"""All that a DGT does for a table, with no I/O: bytes and calls in, bytes and inputs out."""

from collections.abc import Sequence
from typing import Literal

from firmware_bridge.device import Send
from firmware_bridge.dgt.conversation import Conversation
from firmware_bridge.dgt.drive import Driver
from firmware_bridge.dgt.follow import ClockFollower
from firmware_bridge.dgt.lever import ClockLever
from firmware_bridge.dgt.messages import BoardDump, ClockSide, ClockTimes, NoClock, SquareChanged
from firmware_bridge.dgt.notices import Notices
from firmware_bridge.dgt.pieces import PieceSet
from firmware_bridge.dgt.sensor import BoardSensor
from rules import Position
from rules.referee import Event, Status

ClockUse = Literal["follow", "drive", "off"]


class Session:
    def __init__(
        self,
        start: Position,
        send: Send,
        *,
        clock: ClockUse,
        black_side: ClockSide,
        pieces: PieceSet | None,
    ) -> None:
        """With no `pieces`, the board is no sensor."""
        notices, lever = Notices(send), ClockLever(send, black_side)
        self._conversation = Conversation(notices, squares=bool(pieces), clock=clock != "off")
        self._sensor = BoardSensor(send, notices, start, pieces) if pieces else None
        self._follower = ClockFollower(send, notices, lever) if clock == "follow" else None
        self._driver = Driver(send, notices, lever) if clock == "drive" else None

    def start(self, now: int) -> None:
        """The port has been opened, for the first time or again."""
        self._conversation.start(now)
        for part in (self._sensor, self._follower, self._driver):
            if part:
                part.start()

    def publish(self, events: Sequence[Event], status: Status, now: int) -> None:
        if self._sensor:
            self._sensor.publish(events, status)
        if self._driver:
            self._driver.publish(events, status, now)

    def step(self, data: bytes, now: int) -> bytes:
        """Take the bytes that have come, if any, and return those to write. Call it often."""
        for message in self._conversation.receive(data, now):
            match message:
                case BoardDump() if self._sensor:
                    self._sensor.see_board(message, now)
                case SquareChanged() if self._sensor:
                    if not self._sensor.see_change(message, now):
                        self._conversation.read_board()
                case ClockTimes() if self._follower:
                    self._follower.see(message, now)
                case NoClock() if self._driver:
                    self._driver.start()  # the next clock may be another model
                case _ if self._driver:
                    self._driver.see(message, now)
        return self._conversation.outgoing(now, self._to_clock)

    def wind_down(self, now: int) -> bool:
        """Leave a driven clock stopped and showing its times. Keep stepping until this is true."""
        return self._driver is None or self._driver.wind_down(now)

    def _to_clock(self, now: int) -> bytes:
        return self._driver.outgoing(now) if self._driver else b""
