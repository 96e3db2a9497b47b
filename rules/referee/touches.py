"""Touch-move. No sensor feels a touch, so a piece lifted and put back stands in for one."""

from rules.board import bits
from rules.referee.hands.costs import HELD_MS
from rules.referee.hands.line import Act, Step
from rules.referee.hands.sight import Sight


class Touches:
    def __init__(self) -> None:
        self._lifted_at: dict[int, int] = {}
        self._touched: list[int] = []
        self._adjusting = False

    def new_turn(self) -> None:
        self._lifted_at, self._touched, self._adjusting = {}, [], False

    def adjust(self) -> None:
        """From now until the move, lifts do not count. A touch made before it still does."""
        self._lifted_at, self._adjusting = {}, True

    def watch(self, sight: Sight, line: Step) -> None:
        if self._adjusting or not line.parent:  # Before the first move anyone may straighten.
            return
        position, square_of = line.position, sight.board.square_of
        for bit in bits(sight.changed & position.mask(position.turn)):
            square = square_of[bit]
            if not bit & sight.occupied:
                self._lifted_at[bit] = sight.t
            elif (
                sight.t - self._lifted_at.pop(bit, sight.t) >= HELD_MS
                and square not in (*self._touched, _awaits_crown(line))
                and any(move.start == square for move in position.legal_moves)
            ):
                self._touched.append(square)
        for bit in bits(sight.spilled):
            self._lifted_at.pop(bit, None)

    def ignored_by(self, step: Step) -> int | None:
        """The square of the piece that was touched first, if this move is by another."""
        if step.act is Act.MOVE and step.move and self._touched[:1] not in ([], [step.move.start]):
            return self._touched[0]
        return None


def _awaits_crown(line: Step) -> int | None:
    """A man crowned on his side's last move may be lifted to be stacked."""
    own = line.parent
    return own.move.end if own and own.move and own.before.crowns(own.move) else None
