"""Driving a clock: the referee is the authority, and the clock is a display and a lever.

Nothing is queued. Each order is worked out from the difference between what the clock should
show now and what it is known to show, so a slow clock skips states and never lags behind.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from firmware_bridge.device import Send
from firmware_bridge.dgt import commands
from firmware_bridge.dgt.captions import Caption, Captions
from firmware_bridge.dgt.exchange import REPEATS_MS, Exchange, Order
from firmware_bridge.dgt.lever import ClockLever
from firmware_bridge.dgt.messages import Ack, Button, ButtonPressed, ClockSide, ClockTimes, Message
from firmware_bridge.dgt.notices import Notices, Trouble
from rules.referee import Event, Pause, Resume, Status

_DGT_3000 = 2
_STALE_MS = 1500
"""For this long after it is set, a clock may report its old times."""
_DRIFT_MS = 3000
"""A good reading may be a second old, rounded up by another, and set by a late command."""
_REST_MS = 5000
_DISOBEYS = Trouble("dgt_drive", "clock_disobeys", "clock_obeys")


class _Setting(NamedTuple):
    """The times at `t`, in milliseconds."""

    t: int
    left: int
    right: int
    running: ClockSide | None

    def at(self, end: ClockSide, now: int) -> int:
        ms = self.left if end is ClockSide.LEFT else self.right
        return max(0, ms - (now - self.t)) if end is self.running else ms

    def leads_to(self, later: "_Setting") -> bool:
        return self.running is later.running and all(
            abs(self.at(end, later.t) - later.at(end, later.t)) < 500 for end in ClockSide
        )


class Driver:
    def __init__(self, send: Send, notices: Notices, lever: ClockLever) -> None:
        self._send, self._notices, self._lever = send, notices, lever
        self._status: Status | None = None
        self._captions = Captions()
        self._button_free_at = 0
        self.start()

    def start(self) -> None:
        """Begin with a clock of which nothing is known, not even its model."""
        self._exchange = Exchange()
        self._model: int | None = None
        self._setting: _Setting | None = None
        self._showing: Caption | None = None
        self._redraw = False
        self._fresh_at = self._rest_until = 0

    def publish(self, events: Sequence[Event], status: Status, now: int) -> None:
        self._status = status
        self._captions.add(events, now)

    def see(self, message: Message, now: int) -> None:
        match message:
            case Ack():
                self._exchange.receive(message, now)
            case ClockTimes():
                self._lever.see(message.up, now)
                self._check(message, now)
            case ButtonPressed(buttons) if buttons == {Button.RUN} and now >= self._button_free_at:
                self._button_free_at = now + REPEATS_MS
                self._setting = None  # the clock may have acted on the button itself
                self._send(Resume(now) if self._status and self._status.paused else Pause(now))

    def outgoing(self, now: int) -> bytes:
        return self._exchange.outgoing(now, self._next_order)

    def wind_down(self, now: int) -> bool:
        """Stop the clock and end any text. True once nothing is left to do."""
        self._captions = Captions()
        if (status := self._status) and not status.paused:
            self._status = replace(status, t=now, clocks=status.clocks_at(now), paused=True)
        return self._model is None or self._next_order(now) is None

    def _wanted(self, now: int) -> _Setting | None:
        status = self._status
        if status is None or (times := status.clocks_at(now)) is None:
            return None
        if status.paused and status.clocks:
            times = status.clocks._replace(running=None)
        end = {
            side.opponent if status.turned else side: end for side, end in self._lever.end.items()
        }
        longest = commands.LONGEST * 1000
        ms = {end[side]: min(times.left(side), longest) for side in end}
        # The clock knows no delay and no tenth hour, so it stands until they have passed.
        running = None
        if (
            times.running
            and now >= status.t + status.delay
            and times.left(times.running) <= longest
        ):
            running = end[times.running]
        return _Setting(now, ms[ClockSide.LEFT], ms[ClockSide.RIGHT], running)

    def _check(self, times: ClockTimes, now: int) -> None:
        """Set the clock again if it has drifted, or somebody has stopped or reset it."""
        setting = self._setting
        if setting and now >= self._fresh_at:
            errors = (
                abs(times.face(end).seconds * 1000 - setting.at(end, now)) for end in ClockSide
            )
            if max(errors) > _DRIFT_MS:
                self._setting = None

    def _next_order(self, now: int) -> Order | None:
        resting = now < self._rest_until
        if self._model is None:
            return None if resting else Order(commands.ASK_VERSION, self._identified)
        wanted = self._wanted(now)
        unset = wanted and not (self._setting and self._setting.leads_to(wanted))
        if wanted and unset and not resting and not self._redraw:
            self._setting = None  # it may be obeyed, and its ack be lost
            left, right = (-(-ms // 1000) for ms in (wanted.left, wanted.right))
            command = commands.set_and_run(left, right, wanted.running)
            return Order(command, partial(self._set, wanted))
        caption = self._captions.current(now)
        if caption is self._showing and not self._redraw:
            return None
        self._redraw = True
        write = commands.text if self._model == _DGT_3000 else commands.segment_text
        command = write(caption.words, beep=caption.beep) if caption else commands.END_TEXT
        return Order(command, partial(self._drawn, caption))

    def _identified(self, ack: Ack | None, now: int) -> None:
        if ack:
            self._model, self._redraw = ack.value >> 4, True
        else:
            self._give_up(now)

    def _set(self, setting: _Setting, ack: Ack | None, now: int) -> None:
        if ack:
            # Some clocks show the new times only after "end text".
            self._setting, self._fresh_at, self._redraw = setting, now + _STALE_MS, True
            self._notices.note(_DISOBEYS, False, now)
        else:
            self._give_up(now)

    def _drawn(self, caption: Caption | None, _: Ack | None, now: int) -> None:
        """A text that the clock refuses counts as shown: the times matter more."""
        self._showing, self._redraw = caption, False
        if caption:
            caption.shown(now)

    def _give_up(self, now: int) -> None:
        self._rest_until = now + _REST_MS
        self._notices.note(_DISOBEYS, True, now)
