"""What a sensor that knows the sides reports: a DGT board, or a camera behind reaching arms."""

import math
import random
from collections import defaultdict
from collections.abc import Collection, Iterator

from crownhead.simulator.hands import Hands
from rules import Board, Side
from rules.referee import Input, Reading, Tick, parse_command

FRAME_MS = 100
_LAST_REST_MS = 10_000
_FRAMES_BEFORE, _FRAMES_AFTER = (2, 5), (2, 6)
_FRAMES_OF_SLEEVE = 2


def camera_readings(hands: Hands, seed: int, *, glare: Collection[int] = ()) -> Iterator[Input]:
    """Pieces on the squares in `glare` are seen, but not whose they are."""
    return _frames(hands, _hidden(hands, random.Random(seed)), glare)


def dgt_readings(hands: Hands) -> Iterator[Input]:
    return _frames(hands, defaultdict(set), ())


def _frames(
    hands: Hands, hidden: defaultdict[int, set[int]], glare: Collection[int]
) -> Iterator[Input]:
    board, commands = hands.start.variant.board, hands.commands[::-1]
    pieces = {square: side for side in Side for square in hands.start.pieces(side)}
    touches, last = list(zip(hands.edges, hands.owners, strict=True))[::-1], None
    for t in range(0, hands.t + _LAST_REST_MS, FRAME_MS):
        while commands and commands[-1][0] <= t:
            yield parse_command(commands.pop()[1], t)
        while touches and touches[-1][0].t <= t:
            (_, square, placed), side = touches.pop()
            pieces = pieces | {square: side}  # A copy, as `last` holds the old one.
            if not placed:
                del pieces[square]
        if any(t - FRAME_MS < changed <= t for changed in hands.ends_changed):
            pieces = {square: side.opponent for square, side in pieces.items()}
        unseen = frozenset(hidden[t // FRAME_MS] if t else ())
        if (pieces, unseen) != last:
            last, seen = (pieces, unseen), frozenset(board.squares) - unseen
            black, white = (
                seen.intersection(s for s in pieces if pieces[s] is side and s not in glare)
                for side in (Side.BLACK, Side.WHITE)
            )
            yield Reading(t, seen.intersection(pieces), unseen, black, white)
    yield Tick(hands.t + _LAST_REST_MS)


def _hidden(hands: Hands, chance: random.Random) -> defaultdict[int, set[int]]:
    """For each frame, the squares under a hand or a sleeve."""
    board, hidden = hands.start.variant.board, defaultdict[int, set[int]](set)
    reaching = hands.start.turn
    for (t, square, placed), side in zip(hands.edges, hands.owners, strict=True):
        reaching = side if placed else reaching
        hand, sleeve = _under_arm(board, square, reaching, chance.uniform(-2.5, 2.5))
        frame = t // FRAME_MS
        for step in range(-chance.randint(*_FRAMES_BEFORE), chance.randint(*_FRAMES_AFTER) + 1):
            hidden[frame + step] |= hand | sleeve if abs(step) <= _FRAMES_OF_SLEEVE else hand
    return hidden


def _under_arm(board: Board, square: int, side: Side, aside: float) -> tuple[set[int], set[int]]:
    row, column = board.cell(square)
    seat = (-2 if side is Side.BLACK else board.size + 1), board.size / 2 + aside
    arm = [(row + (seat[0] - row) * k / 8, column + (seat[1] - column) * k / 8) for k in range(9)]
    hand = {s for s in board.squares if math.dist(board.cell(s), arm[1]) < 1.3}
    sleeve = {s for s in board.squares if any(math.dist(board.cell(s), at) < 1.1 for at in arm)}
    return hand | {square}, sleeve
