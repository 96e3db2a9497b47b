"""`[[serial]]`: a serial link."""

from typing import Annotated

from pydantic import Field

from crownhead.devices.kinds import Device, TableAccess
from crownhead.sections import Audience
from firmware_bridge import SerialLink


class SerialSettings(Device):
    port: str
    baud: Annotated[int, Field(ge=50)] = 115200
    audience: Audience = "players"

    def connect(self, access: TableAccess) -> None:
        table, arbiter = access.table, self.audience == "arbiter"
        ask = table.ask if arbiter else table.ask_as_player
        link = SerialLink(self.port, ask=ask, send=table.send, now=table.now, baud=self.baud)
        access.attach(access.start(link), arbiter=arbiter)
