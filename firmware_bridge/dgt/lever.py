"""The clock's lever, and which player sits at which end of it."""

from firmware_bridge.device import Send
from firmware_bridge.dgt.messages import ClockSide
from rules import Side
from rules.referee import Press


class ClockLever:
    """It outlives a connection, so that a press made while the cable was out still counts."""

    def __init__(self, send: Send, black_side: ClockSide) -> None:
        self._send = send
        self._up: ClockSide | None = None
        self.reversed = False
        """Whether the clock reports the pressed end as the raised one."""
        self.end = {Side.BLACK: black_side, Side.WHITE: black_side.other}
        self.player = {end: side for side, end in self.end.items()}

    def on_move(self, up: ClockSide) -> ClockSide:
        return up.other if self.reversed else up

    def see(self, up: ClockSide, now: int) -> None:
        if self._up is up.other:
            self._send(Press(now, self.player[self.on_move(up).other]))
        self._up = up
