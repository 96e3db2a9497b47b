"""`[nano]`: reeds, a lever and buttons on an Arduino Nano."""

from typing import Annotated

from pydantic import Field

from crownhead.devices.kinds import Sensor, TableAccess
from crownhead.devices.leds import LedSettings
from crownhead.sections import Command, OneOrMany, Order
from firmware_bridge.nano import Nano

Control = Annotated[int, Field(ge=1, le=8)]
Shape = tuple[Annotated[int, Field(ge=1, le=10)], Annotated[int, Field(ge=1, le=5)]]


class NanoSettings(Sensor):
    port: str
    shape: Shape | None = None
    squares: Order | None = None
    lever: Annotated[list[Control], OneOrMany, Field(max_length=2)] = []
    buttons: dict[Control, Command] = {}

    @property
    def has_lever(self) -> bool:
        return bool(self.lever)

    def connect(self, access: TableAccess, leds: LedSettings | None = None) -> None:
        table = access.table
        nano = Nano(
            self.port,
            access.board,
            send=table.send,
            now=table.now,
            squares=access.numbered(self.squares, "switches"),
            shape=self.shape,
            lever=self.lever,
            buttons=self.buttons,
            on_edge=access.on_edge,
            **(leds.caps() if leds else {}),
        )
        access.attach(access.start(nano), arbiter=True)
        if leds:
            leds.light(access, nano.strip)


class NanoWithLeds(Sensor):
    """The Nano brings its own strip, so the two start and stop together."""

    nano: NanoSettings
    leds: LedSettings

    @property
    def has_lever(self) -> bool:
        return self.nano.has_lever

    def connect(self, access: TableAccess) -> None:
        self.nano.connect(access, self.leds)
