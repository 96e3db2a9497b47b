"""The serial link: calls go out as lines of text, and commands come in."""

import threading
from collections import deque
from collections.abc import Sequence

from firmware_bridge.device import Ask, Now, Send
from firmware_bridge.lines import (
    LONGEST_LINE,
    LineReader,
    clock_line,
    encode,
    event_line,
    legal_lines,
    state_lines,
)
from firmware_bridge.port import Port, PortWorker
from firmware_bridge.wording import news
from rules.referee import CommandError, Event, Final, Refused, Status, parse_command

_MOST_LINES = 256


class SerialLink(PortWorker):
    """An output. Calls that the port cannot take are dropped, and the state is said instead."""

    topic = "serial"

    def __init__(self, port: str, *, ask: Ask, send: Send, now: Now, baud: int = 115200) -> None:
        super().__init__(port, baud, send, now)
        self._ask = ask
        # The queue and the status change together, so that a state never precedes its own calls.
        self._queueing = threading.Lock()
        self._waiting: deque[str] = deque(maxlen=_MOST_LINES)
        self._status: Status | None = None
        self._state_due = True
        self._state_said = b""
        self._clock_said = ""
        self._mid_line = False
        self._echoing = False

    def publish(self, events: Sequence[Event], status: Status) -> None:
        said = [event for event in events if not isinstance(event, Final | Refused)]
        lines = [event_line(event, status.position.variant) for event in said]
        with self._queueing:
            self._status = status
            if self._port:
                self._state_due |= len(self._waiting) + len(lines) > _MOST_LINES
                self._waiting += lines
        self._wake()

    def _talk(self, port: Port) -> None:
        reader, self._echoing = LineReader(), False
        try:
            while not self._stopping.is_set():
                self._catch_up(port)
                for line in reader.feed(port.read()):
                    if answer := self._answer(line):
                        self._catch_up(port)
                        self._say(port, answer)
            self._catch_up(port)
        finally:
            with self._queueing:
                self._port, self._state_due = None, True
                self._waiting.clear()

    def _catch_up(self, port: Port) -> None:
        """Say the waiting calls, then the state if it is due, or else the clocks if they moved."""
        with self._queueing:
            lines, status = list(self._waiting), self._status
            self._waiting.clear()
            if status is None:
                return
            state_due, self._state_due = self._state_due, False
        t = self._now()
        clock = clock_line(clocks) if (clocks := status.clocks_at(t)) else ""
        if state_due:
            state = state_lines(status, t)
            self._state_said = encode(state[0])
            lines += state
        elif clock and clock != self._clock_said:
            lines.append(clock)
        self._clock_said = clock
        for line in lines:
            self._say(port, line)

    def _say(self, port: Port, line: str) -> None:
        # A write that failed may have left half a line at the far end.
        data = b"\r\n" * self._mid_line + encode(line)
        self._mid_line = True
        port.write(data)
        self._mid_line = False
        self._recovered(news("port_back", port=port.name))

    def _answer(self, line: str) -> str | None:
        if encode(line) == self._state_said and not self._echoing:
            # Our own TAKEBACK would come back as a command, again and again.
            self._echoing = True
            self._tell(news("link_echoes"))
        name, *rest = line.upper().split() or [""]
        if self._echoing or name in {"OK", "ERROR"}:
            return None
        if len(line) > LONGEST_LINE:
            reason: str | None = f"the line is longer than {LONGEST_LINE} characters"
        elif name in ("STATE", "LEGAL"):
            reason = f"{name} takes nothing after it" if rest else self._query(name)
        else:
            try:
                reason = self._ask(parse_command(line, self._now()))
            except CommandError as error:
                reason = str(error)
        return "ok" if reason is None else f"error {reason}"

    def _query(self, name: str) -> str | None:
        """Have the answer said after the calls that are waiting, or give the reason why not."""
        with self._queueing:
            if not self._status:
                return "the table has not started yet"
            if name == "STATE":
                self._state_due = True
            elif self._status.unaided:
                return "in a tournament only the arbiter may do that"
            else:
                self._waiting += legal_lines(self._status)
        return None
