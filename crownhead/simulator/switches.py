"""What a reed board reports of the hands: perhaps with a broken switch, or a spell of blindness."""

from collections.abc import Iterator
from typing import NamedTuple

from crownhead.sensor_log import read_sensor_log
from crownhead.simulator.hands import Hands, SwitchEdge
from rules.referee import Input

_LAST_REST_MS = 10_000


class Broken(NamedTuple):
    square: int
    closed: bool
    """Stuck closed, or else dead."""
    since: int = 0


def sensor_log(hands: Hands, *, broken: Broken | None = None, blind: range = range(0)) -> list[str]:
    """The lines of a log. After the `blind` milliseconds, it gives the whole board again."""
    edges = hands.raw_edges()
    if broken:
        edges = [e for e in edges if e.square != broken.square or e.t < broken.since]
        edges.append(SwitchEdge(broken.since, broken.square, broken.closed))
        edges.sort(key=lambda edge: edge.t)
    occupied = set(hands.start.occupied)
    lines, boards = [], [0, *blind[-1:]]
    for t, square, closed in [*edges, SwitchEdge(hands.t + _LAST_REST_MS, 0, False)]:
        while boards and boards[0] < t:
            lines.append(_line(boards.pop(0), "board", *sorted(occupied)))
        (occupied.add if closed else occupied.discard)(square)
        if not square:
            lines.append(_line(t, "end"))
        elif t and t not in blind:
            lines.append(_line(t, "place" if closed else "lift", square))
    lines += [_line(*command) for command in hands.commands]
    return sorted(lines, key=lambda line: float(line.split()[0]))


def readings(
    hands: Hands, *, broken: Broken | None = None, blind: range = range(0)
) -> Iterator[Input]:
    return read_sensor_log(sensor_log(hands, broken=broken, blind=blind), hands.start.variant.board)


def _line(t: int, *words: object) -> str:
    return " ".join([f"{t / 1000:.3f}", *map(str, words)])
