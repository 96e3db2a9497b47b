"""The table's time: integer milliseconds of a monotonic clock, which no date change can move."""

import time


class Timeline:
    def __init__(self, origin: int = 0, speed: float = 1.0) -> None:
        """It starts at `origin`, so that a resumed game's journal goes on where it stopped."""
        self.origin, self.speed = origin, speed
        self._began = time.monotonic_ns()

    def now(self) -> int:
        return self.origin + int((time.monotonic_ns() - self._began) * self.speed / 1e6)

    def seconds_until(self, t: int) -> float | None:
        """Real seconds; None if waiting alone does not bring that time."""
        return max(0.0, (t - self.origin) / self.speed / 1e3 - self._elapsed())

    def _elapsed(self) -> float:
        return (time.monotonic_ns() - self._began) / 1e9
