"""`[lever]` and `[buttons]`: contacts on the Pi's pins."""

from crownhead.devices.kinds import Source, TableAccess, UsedPins
from crownhead.sections import Command, Pin
from firmware_bridge import Buttons, Lever


class LeverSettings(Source):
    black: Pin
    white: Pin | None = None

    @property
    def has_lever(self) -> bool:
        return True

    def pins(self) -> UsedPins:
        return [(self.black, "[lever] black"), (self.white, "[lever] white")]

    def connect(self, access: TableAccess) -> None:
        table = access.table
        access.start(Lever(self.black, self.white, send=table.send, now=table.now))


class ButtonSettings(Source):
    commands: dict[Pin, Command]

    def pins(self) -> UsedPins:
        return [(pin, "[buttons]") for pin in self.commands]

    def connect(self, access: TableAccess) -> None:
        table = access.table
        buttons = Buttons(self.commands, send=table.send, now=table.now)
        access.attach(access.start(buttons), arbiter=True)
