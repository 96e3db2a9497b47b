"""A reed board seen raw: every crossing and every LED, whatever order the settings give."""

import time
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from typing import NamedTuple

from crownhead.bringup.layout import layout_of
from crownhead.devices.matrix import MatrixSettings
from crownhead.settings import Settings
from firmware_bridge import DeviceError, ReedMatrix, SpiDevice, Ws2812
from firmware_bridge.leds import Strip
from firmware_bridge.lights import DARK, Colour
from firmware_bridge.nano import Nano
from firmware_bridge.nano.messages import MOST_LEDS
from firmware_bridge.spi import Spi
from firmware_bridge.wiring import Crossing
from rules import Board
from rules.referee import Input, Notice, Reading

_MOST_SPI_LEDS = 150
"""As many as fit one transfer of the usual size."""


class SwitchStates(NamedTuple):
    closed: frozenset[Crossing]
    stirs: Counter[Crossing]
    """How often each switch has changed so far, however briefly."""


def now_ms() -> int:
    return time.monotonic_ns() // 1_000_000


class _Crossings(Board):
    """Numbers every crossing as a square, so that a driver reports the unused ones too."""

    def __init__(self, rows: int, columns: int) -> None:
        super().__init__(2)
        self.squares = range(1, rows * columns + 1)


class Probe:
    """`open_probe` makes one. The drivers' threads feed it, and any one thread may use it."""

    def __init__(self, width: int) -> None:
        self.leds = 0
        """How many places along the strip can be lit."""
        self.trouble = ""
        """The driver's latest word, which tells why `look` gives nothing."""
        self._width = width
        self._closed: frozenset[Crossing] | None = None
        self._stirs: Counter[Crossing] = Counter()
        self._nano: Nano | None = None
        self._strip: Strip | None = None
        self._lit: Mapping[int, Colour] | None = None

    def look(self) -> SwitchStates | None:
        """None while the board is away."""
        closed, raw = self._closed, self._nano.raw if self._nano else None
        if closed is None:
            return None
        restless = raw.restless.items() if raw else ()
        brief = Counter({at: count for at, count in restless if at[1] < self._width})
        return SwitchStates(closed, self._stirs + brief)

    def light(self, colours: Mapping[int, Colour]) -> None:
        """Light these places along the strip, from 0, and no others."""
        if self._strip and colours != self._lit:
            self._strip.show([colours.get(place, DARK) for place in range(self.leds)])
            self._lit = colours

    def _hear(self, heard: Input) -> None:
        if isinstance(heard, Reading):
            self._closed = None if heard.unseen else frozenset(map(self._crossing, heard.occupied))
        elif isinstance(heard, Notice):
            self.trouble = heard.text

    def _stirred(self, _t: int, number: int, _closed: bool) -> None:
        # A new counter, since another thread may be reading the old one.
        self._stirs = self._stirs + Counter([self._crossing(number)])

    def _crossing(self, number: int) -> Crossing:
        return divmod(number - 1, self._width)

    def _take_strip(self, strip: Strip, leds: int, held: ExitStack) -> None:
        strip.open()
        held.callback(strip.close)
        self._strip, self.leds = strip, leds
        held.callback(self._go_dark)
        self.light({})

    def _go_dark(self) -> None:
        with suppress(DeviceError):
            self.light({})


@contextmanager
def open_probe(settings: Settings, spi: Callable[[str], Spi] = SpiDevice) -> Iterator[Probe]:
    """Takes the board's pins or its port, so no table may have them. Raises `DeviceError`."""
    layout, leds = layout_of(settings), settings.leds
    shape = len(layout.rows), len(layout.columns)
    probe, every = Probe(shape[1]), _Crossings(*shape)
    with ExitStack() as held:
        if settings.nano:
            nano = probe._nano = Nano(
                settings.nano.port,
                every,
                send=probe._hear,
                now=now_ms,
                shape=shape,
                lever=(),
                on_edge=probe._stirred,
                **(leds.caps() if leds else {}),
            )
            held.enter_context(nano)
            if settings.leds_on_nano:
                probe._take_strip(nano.strip, MOST_LEDS, held)
        else:
            matrix = ReedMatrix(
                every,
                *settings.matrix_pins(),
                send=probe._hear,
                now=now_ms,
                debounce_ms=(settings.matrix or MatrixSettings()).debounce_ms,
                on_edge=probe._stirred,
            )
            held.enter_context(matrix)
        if leds and not settings.leds_on_nano:
            strip = Ws2812(spi(leds.spi_device), **leds.caps())
            probe._take_strip(strip, max(_MOST_SPI_LEDS, len(leds.order or ())), held)
        yield probe
