"""`[matrix]`: reeds on the Pi's pins."""

from typing import Annotated

from pydantic import Field

from crownhead.devices.kinds import Sensor, TableAccess, UsedPins
from crownhead.sections import Order, Pin
from firmware_bridge import ReedMatrix
from firmware_bridge.debounce import SETTLE_MS


class MatrixSettings(Sensor):
    rows: list[Pin] | None = None
    columns: list[Pin] | None = None
    squares: Order | None = None
    debounce_ms: Annotated[int, Field(ge=1, le=200)] = SETTLE_MS

    def pins(self) -> UsedPins:
        for option, pins in (("rows", self.rows), ("columns", self.columns)):
            yield from ((pin, f"[matrix] {option}") for pin in pins or ())

    def connect(self, access: TableAccess) -> None:
        matrix = ReedMatrix(
            access.board,
            self.rows or (),
            self.columns or (),
            send=access.table.send,
            now=access.table.now,
            squares=access.numbered(self.squares, "switches"),
            debounce_ms=self.debounce_ms,
            on_edge=access.on_edge,
        )
        access.start(matrix)
