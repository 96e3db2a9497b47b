"""Contacts from a GPIO pin to ground, watched by interrupt, so that they cost nothing at rest."""

from abc import abstractmethod
from collections import deque
from collections.abc import Sequence
from contextlib import ExitStack
from functools import partial

from firmware_bridge.device import Now, Send
from firmware_bridge.gpio import claim_inputs
from firmware_bridge.wording import TroubleError, news
from firmware_bridge.worker import Worker

_MOST_EDGES = 1024


class Contacts(Worker):
    """Hands each edge, with the time at which it came, to a subclass on the device's thread."""

    def __init__(self, pins: Sequence[int], send: Send, now: Now) -> None:
        super().__init__(send, now)
        self._pins = pins
        self._edges: deque[tuple[int, int, bool]] = deque(maxlen=_MOST_EDGES)
        # gpiozero keeps only weak references to these.
        self._listeners = [partial(self._heard, pin) for pin in pins]

    @abstractmethod
    def _begin(self, closed: frozenset[int]) -> None:
        """Take note of the pins that are closed at the start."""

    @abstractmethod
    def _edge(self, t: int, pin: int, closed: bool) -> None: ...

    @abstractmethod
    def _advance(self, t: int) -> int | None:
        """Do what has fallen due up to `t`, and say when more will."""

    def _open(self, held: ExitStack) -> None:
        pins = claim_inputs(self._pins, held)
        for number, pin, listener in zip(self._pins, pins, self._listeners, strict=True):
            try:
                pin.edges = "both"
                pin.when_changed = listener
            except Exception as error:  # Each GPIO library raises types of its own.
                raise TroubleError("pin_unwatched", pin=number, error=error) from None
            held.callback(setattr, pin, "when_changed", None)
        self._begin(frozenset(n for n, pin in zip(self._pins, pins, strict=True) if not pin.state))

    def _heard(self, pin: int, _ticks: object, high: int) -> None:
        self._edges.append((self._now(), pin, not high))
        self._wake()

    def _run(self) -> None:
        while True:
            stopping, t = self._stopping.is_set(), self._now()
            while self._edges:
                self._edge(*self._edges.popleft())
            due = self._advance(t)
            self._recovered(news("works_again", topic=self.topic))
            if stopping:
                return
            self._rest(None if due is None else (due - t) / 1000)
