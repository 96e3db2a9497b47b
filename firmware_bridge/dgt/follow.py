"""Following a clock that the players have set themselves: it is the authority."""

from dataclasses import replace

from firmware_bridge.device import Send
from firmware_bridge.dgt.lever import ClockLever
from firmware_bridge.dgt.messages import ClockSide, ClockTimes
from firmware_bridge.dgt.notices import Notices, Trouble
from rules import Side
from rules.referee import ClockReading

_REPEAT_MS = 1500
"""During a delay a running clock shows no change, and must not be taken for a silent one."""
_CONTRARY_TICKS = 2
_PERIOD_FLAG = {
    ClockSide.LEFT: Trouble("dgt_period", "flag_left"),
    ClockSide.RIGHT: Trouble("dgt_period", "flag_right"),
}


class ClockFollower:
    def __init__(self, send: Send, notices: Notices, lever: ClockLever) -> None:
        self._send, self._notices, self._lever = send, notices, lever
        self._contrary = 0
        self.start()

    def start(self) -> None:
        """Begin a connection: its first times are passed on, changed or not."""
        self._times: ClockTimes | None = None
        self._reading: ClockReading | None = None

    def see(self, times: ClockTimes, now: int) -> None:
        lever = self._lever
        self._cross_check(times)
        lever.see(times.up, now)
        for end in ClockSide:
            self._notices.note(_PERIOD_FLAG[end], times.face(end).period_flag, now)
        black, white = (times.face(lever.end[side]).seconds * 1000 for side in Side)
        running = lever.player[lever.on_move(times.up)] if times.running else None
        flag = next((side for side in Side if times.face(lever.end[side]).flag), None)
        reading, last = ClockReading(now, black, white, running, flag), self._reading
        changed = last is None or replace(last, t=now) != reading
        if changed or (last and running and now - last.t >= _REPEAT_MS):
            self._reading = reading
            self._send(reading)

    def _cross_check(self, times: ClockTimes) -> None:
        """Read the lever the other way round if it is the other time that keeps falling."""
        last, self._times = self._times, times
        if last is None or last.up is not times.up or not (last.running and times.running):
            self._contrary = 0
            return
        fallen = {end for end in ClockSide if times.face(end).seconds < last.face(end).seconds}
        if fallen:
            contrary = fallen == {self._lever.on_move(times.up).other}
            self._contrary = self._contrary + 1 if contrary else 0
        if self._contrary == _CONTRARY_TICKS:
            self._lever.reversed, self._contrary = not self._lever.reversed, 0
