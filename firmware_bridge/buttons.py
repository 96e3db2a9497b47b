"""Push buttons on GPIO pins that give commands."""

from collections.abc import Mapping, Sequence
from contextlib import ExitStack

from firmware_bridge.contacts import Contacts
from firmware_bridge.debounce import Debouncer
from firmware_bridge.device import Now, Send
from firmware_bridge.keypad import HOLD_MS, Keypad
from rules.referee import Event, Reading, Status


class Buttons(Contacts):
    """`commands` maps a GPIO number to a command as it is typed.

    It is also an output: a PAUSE button resumes a paused game, whoever paused it.
    """

    topic = "buttons"

    def __init__(
        self, commands: Mapping[int, str], *, send: Send, now: Now, hold_ms: int = HOLD_MS
    ) -> None:
        super().__init__(list(commands), send, now)
        self._keypad = Keypad(commands, send, self._tell, hold_ms)

    def publish(self, events: Sequence[Event], status: Status) -> None:
        self._keypad.paused = status.paused

    def _open(self, held: ExitStack) -> None:
        self._keypad.check("wrong_button")
        super()._open(held)

    def _begin(self, closed: frozenset[int]) -> None:
        self._keypad.begin(closed)
        self._debouncer = Debouncer(closed)

    def _edge(self, t: int, pin: int, closed: bool) -> None:
        self._follow(self._debouncer.edge(t, pin, closed))

    def _advance(self, t: int) -> int | None:
        self._follow(self._debouncer.advance(t))
        self._keypad.advance(t)
        deadlines = [self._keypad.deadline, self._debouncer.deadline]
        return min((due for due in deadlines if due is not None), default=None)

    def _follow(self, readings: list[Reading]) -> None:
        for reading in readings:
            self._keypad.follow(reading.t, reading.occupied)
