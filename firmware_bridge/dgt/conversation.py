"""Keeping a board talking: start-up, pacing, keep-alive and silence. No I/O; time is passed in."""

from collections import deque
from collections.abc import Callable

from firmware_bridge.dgt import commands
from firmware_bridge.dgt.decoder import Decoder
from firmware_bridge.dgt.messages import (
    Ack,
    BoardDump,
    ButtonPressed,
    ClockTimes,
    Message,
    MoveLog,
    NoClock,
    SerialNumber,
)
from firmware_bridge.dgt.notices import Notices, Trouble

_SETTLE_MS = 500
_GAP_MS = 100
"""Between commands, since the board buffers only ten bytes."""
_ROUND_MS = 1000
_SILENT_MS = 4000

_BOARD_SILENT = Trouble("dgt_board", "dgt_silent", "dgt_back")
_CLOCK_SILENT = Trouble("dgt_clock", "clock_silent", "clock_back")
_NO_CLOCK = Trouble("dgt_clock", "clock_missing", "clock_found")
_BATTERY_LOW = Trouble("dgt_battery", "battery_low")


class Conversation:
    """Once a second it asks a question that the board must answer, and asks for the stream anew.

    A board that has lost power answers questions as before, but streams nothing; asking every time
    needs no way to tell. For a sensor the question is the whole board, which also heals a change
    that was lost or damaged on the line.
    """

    def __init__(self, notices: Notices, *, squares: bool, clock: bool) -> None:
        self._notices = notices
        self._question = commands.READ_BOARD if squares else commands.READ_SERIAL_NUMBER
        self._answer = BoardDump if squares else SerialNumber
        self._wants_clock = clock
        self.start(0)

    def start(self, now: int) -> None:
        """Begin again, on a port that has just been opened."""
        self._decoder = Decoder()
        self._queue: deque[bytes] = deque()
        self._answered = False
        self._clock_present = False
        self._free_at = self._round_at = now + _SETTLE_MS
        self._board_heard = self._clock_heard = now

    def read_board(self) -> None:
        """Ask for the whole board before anything else."""
        if commands.READ_BOARD not in self._queue:
            self._queue.appendleft(commands.READ_BOARD)

    def receive(self, data: bytes, now: int) -> list[Message]:
        """The messages in these bytes, from the board's first answer on.

        So a move made while the cable was out is always seen before the press that ended it.
        """
        messages = []
        for message in self._decoder.feed(data):
            if isinstance(message, self._answer):
                self._hear_board(now)
            elif isinstance(message, MoveLog):  # until it ends, nothing can be answered
                self._free_at = self._board_heard = self._clock_heard = now + message.ms
            if self._answered:
                self._hear_clock(message, now)
                messages.append(message)
        return messages

    def outgoing(self, now: int, to_clock: Callable[[int], bytes]) -> bytes:
        """The next command, if one is due. `to_clock` is asked when the line is free for it."""
        self._watch(now)
        if now < self._free_at:
            return b""
        if now >= self._round_at and not self._queue:
            self._round_at = now + _ROUND_MS
            self._queue.append(self._question)
            # Until a port has answered as a DGT board, it is sent nothing but the question.
            if self._answered:
                self._ask_for_stream()
        command = to_clock(now) if self._clock_present else b""
        if not command and self._queue:
            command = self._queue.popleft()
        if command:
            self._free_at = now + _GAP_MS
        return command

    def _ask_for_stream(self) -> None:
        self._queue.append(commands.STREAM)
        if self._wants_clock:  # a clock that stands streams nothing, and would seem silent
            self._queue.append(commands.READ_CLOCK)

    def _hear_board(self, now: int) -> None:
        self._board_heard = now
        if not self._answered:
            self._answered, self._clock_heard = True, now
            self._notices.note(_BOARD_SILENT, False, now)
            self._ask_for_stream()

    def _hear_clock(self, message: Message, now: int) -> None:
        if not self._wants_clock or not isinstance(
            message, ClockTimes | NoClock | Ack | ButtonPressed
        ):
            return
        self._clock_heard = now
        self._clock_present = not isinstance(message, NoClock)
        self._notices.note(_NO_CLOCK, not self._clock_present, now)
        if self._clock_present:
            self._notices.note(_CLOCK_SILENT, False, now)
        if isinstance(message, ClockTimes) and message.battery_low:
            self._notices.note(_BATTERY_LOW, True, now)

    def _watch(self, now: int) -> None:
        if now - self._board_heard > _SILENT_MS:
            self._notices.note(_BOARD_SILENT, True, now)
            self._answered = self._clock_present = False
        # Against the board's last answer, so that a dead board is not also a silent clock.
        elif self._wants_clock and self._board_heard - self._clock_heard > _SILENT_MS:
            self._notices.note(_CLOCK_SILENT, True, now)
            self._clock_present = False
