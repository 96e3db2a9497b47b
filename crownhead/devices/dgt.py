"""`[dgt]`: a DGT board, which may sense the pieces or only carry its clock."""

from typing import Annotated, Literal

from crownhead.devices.kinds import Source, TableAccess
from crownhead.sections import AnyCase
from firmware_bridge.dgt import Dgt


class DgtSettings(Source):
    port: str
    clock: Annotated[Literal["follow", "drive", "off"], AnyCase] = "follow"
    black_side: Annotated[Literal["left", "right"], AnyCase] = "left"
    sensor: bool | None = None
    """By default, the DGT board senses the pieces if nothing else does."""
    pieces: Annotated[Literal["draughts", "chess"], AnyCase] = "draughts"

    @property
    def has_lever(self) -> bool:
        return self.clock != "off"

    def connect(self, access: TableAccess) -> None:
        table = access.table
        dgt = Dgt(
            self.port,
            table.status.position,
            send=table.send,
            now=table.now,
            clock=self.clock,
            sensor=bool(self.sensor),
            black_side=self.black_side,
            pieces=self.pieces,
        )
        access.attach(access.start(dgt))
