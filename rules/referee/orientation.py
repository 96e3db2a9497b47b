"""Whoever moves first is the first side, so the sensor's numbering may have to be turned round."""

from rules.board import Board, bits
from rules.position import Position
from rules.referee.hands.gaps import within_reach
from rules.referee.hands.sight import Sight
from rules.referee.inputs import ClockReading, Reading, Stray

_TWO_MOVES = 4
"""Squares that change."""


def turned_reading(reading: Reading, board: Board) -> Reading:
    def turned(squares: frozenset[int]) -> frozenset[int]:
        return frozenset(map(board.turned, squares))

    last = board.size - 1
    return Reading(
        reading.t,
        turned(reading.occupied),
        turned(reading.unseen),
        black=turned(reading.white),
        white=turned(reading.black),
        kings=turned(reading.kings),
        strays=frozenset(
            Stray(last - row, last - column, side and side.opponent)
            for row, column, side in reading.strays
        ),
    )


def turned_clock(reading: ClockReading) -> ClockReading:
    running, flag = reading.running, reading.flag
    return ClockReading(
        reading.t,
        reading.white,
        reading.black,
        running and running.opponent,
        flag and flag.opponent,
    )


def far_end_opened(start: Position, sight: Sight) -> bool:
    """Whether the first move from the usual start has come from the far end."""
    if start != Position.start(start.variant):
        return False
    board = sight.board
    missing, extra = (mask & ~sight.unsettled for mask in sight.last_differences(start))
    near = [(board.bit[move.start], board.bit[move.end]) for move in start.legal_moves]
    far = [
        (board.bit[board.turned(move.start)], board.bit[board.turned(move.end)])
        for move in start.legal_moves
        if not board.bit[board.turned(move.end)] & sight.of(start.turn)
    ]

    def whole(moves: list[tuple[int, int]]) -> list[int]:
        return [home | end for home, end in moves if home & missing and end & extra]

    def begun(moves: list[tuple[int, int]]) -> list[int]:
        """When each move was first seen, of those that are made or may be, under a hand."""
        return [
            min(sight.changed_at[bit] for bit in bits(seen))
            for home, end in moves
            if (seen := home & missing | end & extra) and not (home | end) & ~(seen | sight.unseen)
        ]

    if missing | extra in whole(far):
        return True
    quick_reply = (missing | extra).bit_count() <= _TWO_MOVES and whole(near + far)
    return bool(quick_reply and begun(far) and begun(near) and min(begun(far)) < min(begun(near)))


def near_end_opened(start: Position, turned: Sight) -> bool:
    """Whether the first few moves account for the board, if it is turned back."""
    seen = turned_reading(turned.as_last_seen(), turned.board)
    occupied, black, white = map(turned.board.mask, (seen.occupied, seen.black, seen.white))
    return any(
        each.black | each.white == occupied and not (each.black & white or each.white & black)
        for each in within_reach(start)
        if each.turn is not start.turn
    )
