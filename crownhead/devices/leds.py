"""`[leds]`: a strip on the SPI bus, or on the Nano."""

from typing import Annotated, Any

from pydantic import Field

from crownhead.devices.kinds import Device, TableAccess, UsedPins
from crownhead.sections import Order, Share
from firmware_bridge import Leds, Ws2812
from firmware_bridge.leds import Strip
from firmware_bridge.spi import DEFAULT_PATH

_SPI_PINS = range(7, 12)


class LedSettings(Device):
    device: str | None = None
    """By default the strip is on the Nano if there is one, and otherwise on the first SPI bus."""
    order: Order | None = None
    brightness: Share = 0.25
    max_milliamps: Annotated[int, Field(ge=50)] | None = None
    low_time: Annotated[int, Field(ge=0)] = 30

    @property
    def spi_device(self) -> str:
        return self.device or DEFAULT_PATH

    def caps(self) -> dict[str, Any]:
        """The options for a strip's driver, which knows its own build's default current."""
        return self.model_dump(include={"brightness", "max_milliamps"}, exclude_none=True)

    def pins(self) -> UsedPins:
        on_bus = self.spi_device.startswith("/dev/spidev0.")
        return [(pin, "the SPI bus of [leds]") for pin in _SPI_PINS if on_bus]

    def connect(self, access: TableAccess) -> None:
        self.light(access, Ws2812(access.spi(self.spi_device), **self.caps()))

    def light(self, access: TableAccess, strip: Strip) -> None:
        leds = Leds(
            access.board,
            strip,
            send=access.table.send,
            now=access.table.now,
            order=access.numbered(self.order, "LEDs"),
            low_time_ms=self.low_time * 1000,
        )
        access.attach(access.start(leds))
        access.drivers.append(strip)
