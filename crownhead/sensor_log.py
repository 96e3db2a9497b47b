"""The sensor log: raw switch edges, one a line, as a table writes them or a person types them."""

import re
import threading
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Self

from firmware_bridge.debounce import SETTLE_MS, Debouncer
from firmware_bridge.device import DeviceError, Now
from rules import Board
from rules.referee import CommandError, Input, Press, Reading, Tick, parse_command
from rules.text import PLAIN_DASHES

LOG_VERSION = 1
"""A log with no `# sensor log version N` line is of version 1."""
MAX_LINE_LENGTH = 10_000
LAST_REST_MS = 10_000
"""How long the board is taken to have rested after a log that has no `end`."""

_VERSION = re.compile(r"\s*#\s*sensor log version ([0-9]{1,9})\s*", re.IGNORECASE)
_SECONDS = re.compile(r"[0-9]{1,12}(?:[.,][0-9]*)?|\.[0-9]+")
_SQUARES = re.compile(r"([0-9]{1,4})(?:-([0-9]{1,4}))?")


class SensorLogError(ValueError):
    """The message names the line, the cause and the fix."""


def read_sensor_log(lines: Iterable[str], board: Board) -> Iterator[Input]:
    """The debounced readings, presses and commands. All before a damaged line is given first."""
    log = _Log(board)
    for number, line in enumerate(lines, 1):
        if (version := _VERSION.fullmatch(line)) and int(version[1]) > LOG_VERSION:
            raise SensorLogError("it was written by a newer Crownhead; upgrade to read it")
        text = line.partition("#")[0].translate(PLAIN_DASHES).strip()
        if not text:
            continue
        try:
            yield from log.read(text)
        except SensorLogError as error:
            yield from log.rest(SETTLE_MS)
            raise SensorLogError(f"line {number} ({text[:40]!r}): {error}") from None
    if log.debouncer is None:
        raise SensorLogError("it is empty. A sensor log begins like: 0.000 board 1-12 21-32")
    if not log.ended:
        yield from log.rest(LAST_REST_MS)


class _Log:
    def __init__(self, board: Board) -> None:
        self.board = board
        self.debouncer: Debouncer | None = None
        self.t = 0
        self.ended = False

    def read(self, text: str) -> Iterator[Input]:
        if len(text) > MAX_LINE_LENGTH:
            raise SensorLogError(f"it is longer than {MAX_LINE_LENGTH:,} characters")
        seconds, verb, *words = text.split() if len(text.split()) > 1 else (text, "")
        t, verb = self._time(seconds), verb.lower()
        self.ended = verb == "end"
        if verb == "board":
            yield from self._board(t, self._squares(words))
        elif self.debouncer is None:
            raise SensorLogError("the log must begin with the board, like: 0.000 board 1-12 21-32")
        elif verb in ("lift", "place"):
            squares = self._squares(words)
            if len(squares) != 1:
                raise SensorLogError(f"name one square, like: {seconds} {verb} 11")
            yield from self.debouncer.edge(t, min(squares), verb == "place")
        else:
            item = Tick(t) if self.ended else self._command(t, verb, words)
            yield from self.debouncer.advance(t)
            yield item
        self.t = t

    def rest(self, ms: int) -> Iterator[Input]:
        if self.debouncer:
            yield from self.debouncer.advance(self.t + ms)
            yield Tick(self.t + ms)

    def _time(self, seconds: str) -> int:
        if not _SECONDS.fullmatch(seconds):
            raise SensorLogError("begin the line with the time in seconds, or with # for a comment")
        t = round(float(seconds.replace(",", ".")) * 1000)
        if t < self.t:
            raise SensorLogError(f"the time goes back from {self.t / 1000:.3f}; put lines in order")
        return t

    def _board(self, t: int, occupied: frozenset[int]) -> Iterator[Input]:
        if self.debouncer:  # The sensor has been away, and may have missed moves.
            yield from self.debouncer.advance(t)
            if occupied != self.debouncer.occupied:
                yield Reading(t, frozenset(), unseen=frozenset(self.board.squares))
        self.debouncer = Debouncer(occupied)
        yield Reading(t, occupied)

    def _squares(self, words: list[str]) -> frozenset[int]:
        squares: set[int] = set()
        for word in re.sub(r" ?- ?", "-", " ".join(words)).replace(",", " ").split():
            match = _SQUARES.fullmatch(word)
            span = range(int(match[1]), int(match[2] or match[1]) + 1) if match else range(0)
            if not span or span[0] not in self.board.squares or span[-1] not in self.board.squares:
                last = self.board.squares[-1]
                raise SensorLogError(f"{word[:20]!r} is not a square; they run from 1 to {last}")
            squares.update(span)
        return frozenset(squares)

    @staticmethod
    def _command(t: int, verb: str, words: list[str]) -> Input:
        try:
            return parse_command(" ".join([verb, *words]), t)
        except CommandError as error:
            raise SensorLogError(
                f"expected board, lift, place, end or a command: {error}"
            ) from None


class SensorLogWriter:
    """Writes a live reed board's raw edges, and the lever's presses, for `read_sensor_log`."""

    def __init__(self, path: Path, now: Now) -> None:
        self._path, self._now = path, now
        self._lock = threading.RLock()
        self._t = 0
        self._early: list[tuple[int, str]] | None = []
        """What came before the first reading, which has to be the log's first line."""

    def __enter__(self) -> Self:
        try:
            self._stream = self._path.open("x", encoding="ascii", buffering=1)
        except OSError as error:
            message = f"cannot write the log {self._path}: {error.strerror}; give a new file's name"
            raise DeviceError(message) from None
        return self

    def __exit__(self, *_: object) -> None:
        with suppress(OSError), self._stream:
            self._write(self._now(), "end")
        if self._early is not None:
            self._path.unlink()

    def edge(self, t: int, square: int, closed: bool) -> None:
        self._write(t, f"{'place' if closed else 'lift'} {square}")

    def input(self, item: Input) -> None:
        with suppress(OSError):  # The scanner meets the same trouble, and reports it.
            if isinstance(item, Press):
                self._write(item.t, f"press {item.side}")
            elif isinstance(item, Reading) and self._early is not None:
                with self._lock:
                    early, self._early = self._early, None
                    self._write(item.t, " ".join(map(str, ["board", *sorted(item.occupied)])))
                    for line in early:
                        self._write(*line)

    def _write(self, t: int, text: str) -> None:
        with self._lock:
            if self._early is None:
                self._t = max(self._t, t)
                self._stream.write(f"{self._t / 1000:.3f} {text}\n")
            else:
                self._early.append((t, text))
