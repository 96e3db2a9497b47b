"""The LEDs on a Nano: a strip for `Leds`, and the frames that keep it up to date."""

from collections.abc import Callable, Sequence

from firmware_bridge.lights import DARK, Colour
from firmware_bridge.nano import messages
from firmware_bridge.nano.messages import MOST_LEDS
from firmware_bridge.wording import TroubleError
from firmware_bridge.ws2812 import capped, check_caps

_CHANGES_A_FRAME = 8
_RESEND_MS = 60


class NanoStrip:
    """It never waits: the Nano shows the latest colours as soon as it can, and after any gap."""

    def __init__(self, brightness: float, max_milliamps: int, wake: Callable[[], None]) -> None:
        self.wanted: Sequence[Colour] = ()
        self.brightness, self._max_milliamps = brightness, max_milliamps
        self._wake = wake

    def open(self) -> None:
        check_caps(self.brightness, self._max_milliamps)

    def show(self, colours: Sequence[Colour]) -> None:
        if len(colours) > MOST_LEDS:
            raise TroubleError("too_many_leds", most=MOST_LEDS, count=len(colours))
        self.wanted = capped(colours, self.brightness, self._max_milliamps)
        self._wake()

    def close(self) -> None:
        pass


class Painter:
    """Sends only what has changed, one short frame at a time, each until it is answered."""

    def __init__(self) -> None:
        self._sent = [DARK] * MOST_LEDS
        self._changes: list[tuple[int, Colour]] = []
        self._length = self._number = self._resend_at = 0

    def answered(self, number: int) -> None:
        if number == self._number:
            del self._changes[:_CHANGES_A_FRAME]
            self._number, self._resend_at = (number + 1) % 256, 0

    def outgoing(self, wanted: Sequence[Colour], now: int) -> bytes:
        # A picture is finished before the next is begun, or quick changes would never be shown.
        if not self._changes:
            self._changes = [(n, new) for n, new in enumerate(wanted) if new != self._sent[n]]
            self._length = len(wanted)
            self._sent[: self._length] = wanted
        if not self._changes or now < self._resend_at:
            return b""
        self._resend_at = now + _RESEND_MS
        show = self._length if len(self._changes) <= _CHANGES_A_FRAME else 0
        return messages.lights(self._number, show, self._changes[:_CHANGES_A_FRAME])
