"""One connection to a Nano, with no I/O: bytes in, bytes out, and every edge once and in order."""

from firmware_bridge.nano import messages
from firmware_bridge.nano.frames import Deframer
from firmware_bridge.nano.messages import NUMBERS, Edges, Hello, Lit, Restless, State
from firmware_bridge.nano.strip import NanoStrip, Painter
from firmware_bridge.nano.switches import Switches
from firmware_bridge.nano.timebase import Timebase
from firmware_bridge.wording import TroubleError

GREETING_MS = 4000
"""Opening the port resets a Nano, whose boot loader then takes up to two seconds."""
_SILENCE_MS = 3000


class Link:
    """It writes nothing until it has heard a Nano, as stray bytes can harm a DGT board."""

    def __init__(self, port: str, switches: Switches, strip: NanoStrip, now: int) -> None:
        self.hello: Hello | None = None
        self.in_step = False
        """Whether the board is known, and every change to it will be."""
        self._port = port
        self._switches = switches
        self._strip = strip
        self._deframer = Deframer()
        self._session: int | None = None
        self._wanted = 0
        """The number of the next edge."""
        self._timebase = Timebase(0, now)
        self._painter = Painter()
        self._give_up_at = now + GREETING_MS

    def step(self, data: bytes, now: int) -> bytes:
        """Take the bytes that have come, if any, and return those to write. Call it often."""
        # Only the last answer is sent: after a stall, a heap of them would swamp the Nano.
        answer = b""
        for message in map(messages.decode, self._deframer.feed(data)):
            match message:
                case Hello():
                    self._greet(message)
                case State() | Edges() if self.hello:
                    answer = self._follow(message, now)
                case Lit() if self.in_step:
                    self._painter.answered(message.number)
                case Restless():
                    self._switches.see_restless(message.crossings)
        if self.in_step:
            answer += self._painter.outgoing(self._strip.wanted, now)
        return answer

    def check(self, now: int) -> None:
        """Raise `DeviceError` if the Nano should have answered by now."""
        if now >= self._give_up_at:
            raise TroubleError("nano_silent" if self.hello else "no_firmware", port=self._port)

    def farewell(self) -> bytes:
        """Puts the LEDs out. Should it be lost, the Nano does so when it misses the host."""
        return messages.start(0) if self.hello else b""

    def _greet(self, hello: Hello) -> None:
        if not hello.usable:
            raise TroubleError("other_firmware", port=self._port)
        self.hello = hello

    def _follow(self, report: State | Edges, now: int) -> bytes:
        if report.session != self._session:
            if self.in_step or self._session is None:
                self._start_over(report.session, now)
            return messages.start(self._session or 0)
        if not self.in_step:
            if not isinstance(report, State):
                return messages.start(report.session)
            self._fall_in(report, now)
        self._give_up_at = now + _SILENCE_MS
        t = self._timebase.sent_at(report.ms, now)
        if isinstance(report, Edges):
            for age_ms, crossing, closed in report.edges[
                (self._wanted - report.number) % NUMBERS :
            ]:
                self._switches.see_edge(t - age_ms, crossing, closed)
                self._wanted = (self._wanted + 1) % NUMBERS
        elif report.number == self._wanted:
            self._switches.see_nothing_new(t)
        return messages.ack(self._wanted)

    def _start_over(self, old_session: int, now: int) -> None:
        self._switches.lose_sight(now)
        self.in_step = False
        self._session = old_session % 255 + 1
        self._give_up_at = now + _SILENCE_MS

    def _fall_in(self, state: State, now: int) -> None:
        self.in_step = True
        self._wanted = state.number
        self._timebase = Timebase(state.ms, now)
        self._painter = Painter()
        self._switches.see_all(now, state.closed)
