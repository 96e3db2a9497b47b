"""A DGT board's end of the protocol, with no I/O."""

import heapq

from crownhead.simulator.dgt.clock import Quirks, VirtualClock
from firmware_bridge.dgt.commands import Kind

_BYTES_PER_MS = 0.96
_CLOCK_COMMAND = 0x2B
_NO_CLOCK = bytes(6) + b"\x20"


def _frame(identifier: int, payload: bytes) -> bytes:
    return bytes([identifier, *divmod(len(payload) + 3, 128)]) + payload


class Wire:
    """A board that has just been given power: it answers, but does not stream."""

    def __init__(self, codes: bytearray, clock: VirtualClock, quirks: Quirks) -> None:
        self.overruns = 0
        self.clock_plugged = self.clock_talks = self.powered = True
        self._codes, self._clock, self._quirks = codes, clock, quirks
        self.reset()

    def reset(self) -> None:
        self._streaming = False
        self._command = bytearray()
        self._out = bytearray()
        self._credit = 0.0
        self._planned: list[tuple[int, bytes]] = []
        self._busy_until = self._muffled_until = 0
        self._last_times = b""

    def square_changed(self, cell: int) -> None:
        if self._streaming:
            # How a real 10x10 board numbers these is unknown, so these numbers are of no use.
            number = cell if len(self._codes) == 64 else cell // 2
            self._out += _frame(0x8E, bytes([number, self._codes[cell]]))

    def plan_ack(self, ack: bytes, at: int) -> None:
        repeats = (0, 330, 660, 990) if self._quirks.repeated_acks else (0,)
        for later in repeats:
            heapq.heappush(self._planned, (at + later, ack))

    def step(self, data: bytes, now: int, elapsed: int) -> bytes:
        """Take the host's bytes, and return as many as 9600 baud has carried meanwhile."""
        if not self.powered:
            return b""
        self._credit = self._credit + elapsed * _BYTES_PER_MS if self._out else 0
        for byte in data:
            self._take(byte, now)
        self._stream_clock(now)
        carried = bytes(self._out[: int(self._credit)])
        del self._out[: len(carried)]
        self._credit -= len(carried)
        return carried

    def _take(self, byte: int, now: int) -> None:
        command = self._command
        if byte & 0x80 or (not command and byte in (0x40, 0x4A)):  # bus mode, or idle
            self.reset()
        elif command or byte == _CLOCK_COMMAND:
            command.append(byte)
            if len(command) > 1 and len(command) == command[1] + 2:
                if len(command) > 4:
                    self._to_clock(command[3], bytes(command[4:-1]), now)
                command.clear()
        elif byte == 0x41:
            self._tell_clock(self._times())
        elif byte == 0x42:
            self._out += _frame(0x86, bytes(self._codes))
        elif byte == 0x45:
            self._out += _frame(0x91, b"01025")
        elif byte == 0x4B:
            if self._quirks.move_log and not self._streaming:
                self._out += _frame(0x8F, bytes(7936))
            self._streaming = True
        elif byte == 0x4E:  # the boot loader
            self.powered = False

    def _to_clock(self, kind: int, arguments: bytes, now: int) -> None:
        quirks = self._quirks
        if not (self.clock_plugged and self.clock_talks):
            return
        if now < self._busy_until:
            self.overruns += 1
            return
        self._busy_until = now + quirks.ack_ms
        self._planned.clear()
        old_times, ack = self._clock.times(), self._clock.obey(kind, arguments)
        if quirks.zero_frames:
            heapq.heappush(self._planned, (now, bytes(7)))
        if quirks.stale_times and kind == Kind.SET_AND_RUN:
            heapq.heappush(self._planned, (self._busy_until + 10, old_times[:6]))
        if quirks.lost_acks:
            quirks.lost_acks -= 1
        else:
            self.plan_ack(ack, self._busy_until)

    def _times(self) -> bytes:
        return self._clock.times() if self.clock_plugged else _NO_CLOCK

    def _tell_clock(self, payload: bytes) -> None:
        if self.clock_talks:
            self._out += _frame(0x8D, payload)

    def _stream_clock(self, now: int) -> None:
        while self._planned and self._planned[0][0] <= now:
            _, payload = heapq.heappop(self._planned)
            self._muffled_until = now + 330 if self._planned and self._quirks.repeated_acks else 0
            if self._streaming:
                # Stale times lack their last byte: they come with the lever as it is now.
                self._tell_clock(payload + self._times()[len(payload) :])
        if self._streaming and now >= self._muffled_until and self._times() != self._last_times:
            self._last_times = self._times()
            self._tell_clock(self._last_times)
