"""From a pin to the LEDs in real time: the real `crownhead play`, on mock pins and a mock strip.

    python benchmarks/lights.py [--games N] [--plies N]

Hands play seeded games in coach mode, with the store and the page running. Each time runs from a
switch's change, which does not bounce, to the frame's arrival at a pipe that stands in for the SPI
device. So it has the scan, the debounce, the referee and the drawing in it, but not the
millisecond that a frame spends on the wire. Linux only.
"""

import argparse
import io
import os
import random
import select
import signal
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

from crownhead.cli import app
from crownhead.simulator.pins import MockBoard
from crownhead.simulator.strip import MockStrip
from firmware_bridge.lights import PIECE
from rules import Position

GOAL_MS = 30
JUMP = "a landing lights the jump that it forces"
LIFT = "a lift lights the piece's moves"
LATE_LIFT = "the same after a long think"
_THINK_S, _LONG_THINK_S, _CARRY_S, _PATIENCE_S = 0.6, 3.5, 0.3, 30
_SETTINGS = """
[matrix]
[leds]
device = "{spi}"
brightness = 1.0
max_milliamps = 9000
"""


class TimedHands:
    def __init__(self, pins, spi, seed, times):
        self._pins, self._spi, self._times = pins, spi, times
        self._strip, self._chance = (
            MockStrip(Position.start().variant.board.squares),
            random.Random(seed),
        )

    def play(self, plies):
        """It ends with Ctrl-C."""
        try:
            self._watch(_PATIENCE_S, lambda: self._strip.frames)
            position = Position.start()
            for ply in range(plies):
                if position.legal_moves:
                    position = self._move(position, long_think=ply % 3 == 0)
        finally:
            os.kill(os.getpid(), signal.SIGINT)

    def _move(self, position, long_think):
        move = self._chance.choice(position.legal_moves)
        after = position.play(move)
        self._pause(_LONG_THINK_S if long_think and not move.victims else _THINK_S)
        if move.victims:  # The jump is lit already.
            for square in (move.start, move.end, *move.victims):
                self._pins.switch(square, square not in self._pins.occupied)
                self._pause(_CARRY_S)
            return after
        self._time(LATE_LIFT if long_think else LIFT, move.start, lights=move.start)
        self._pause(_CARRY_S)
        if after.must_jump:
            self._time(JUMP, move.end, lights=after.legal_moves[0].start)
        else:
            self._pins.switch(move.end, True)
        return after

    def _time(self, what, square, lights):
        assert self._strip.lit.get(lights) != PIECE
        began = time.perf_counter()
        self._pins.switch(square, square not in self._pins.occupied)
        arrived = self._watch(_PATIENCE_S, lambda: self._strip.lit.get(lights) == PIECE)
        if arrived is None:
            raise TimeoutError(f"square {lights} was never lit")
        self._times[what].append(1000 * (arrived - began))

    def _pause(self, seconds):
        """A little more at random, so that the hands do not fall into step with the scans."""
        self._watch(seconds + self._chance.random() / 10, lambda: False)

    def _watch(self, seconds, shown):
        """When the frame that was waited for came, if it did."""
        end = time.perf_counter() + seconds
        while select.select([self._spi], [], [], max(0, end - time.perf_counter()))[0]:
            arrived = time.perf_counter()
            self._strip.write(os.read(self._spi, 65536))
            if shown():
                return arrived
        return None


def play(home, seed, plies, times):
    os.mkfifo(spi := home / "spi")
    (home / "settings.toml").write_text(_SETTINGS.format(spi=spi))
    os.environ["CROWNHEAD_HOME"] = str(home)
    start, log = Position.start(), home / "said"
    with (
        log.open("w", 1, "utf-8") as said,
        spi.open("r+b", buffering=0) as pipe,
        MockBoard(start.variant.board, start.occupied) as pins,
        ThreadPoolExecutor() as threads,
    ):
        hands = threads.submit(TimedHands(pins, pipe.fileno(), seed, times).play, plies)
        with redirect_stdout(said), redirect_stderr(said):
            options = ["--mode", "coach", "--host", "127.0.0.1", "--port", "0"]
            failed = app(["play", *options], standalone_mode=False)
        if failed:
            print(f"The table did not start:\n{log.read_text('utf-8')}", file=sys.stderr)
        hands.result()


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=4)
    parser.add_argument("--plies", type=int, default=40)
    arguments = parser.parse_args()
    sys.stdin = io.StringIO()
    times = defaultdict(list)
    for seed in range(arguments.games):
        with tempfile.TemporaryDirectory() as home:
            play(Path(home), seed, arguments.plies, times)
    for what, each in sorted(times.items()):
        print(
            f"{what}: median {statistics.median(each):.1f} ms, worst {max(each):.1f} ms; "
            f"{sum(ms <= GOAL_MS for ms in each)} of {len(each)} within {GOAL_MS} ms"
        )
    sys.exit(any(statistics.median(each) > GOAL_MS for each in times.values()))


if __name__ == "__main__":
    main()
