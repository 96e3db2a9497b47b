"""Which move is due on the board: the ballot's next, or one that was asked for with `Expect`."""

from collections.abc import Sequence

from rules.move import Move
from rules.position import Position
from rules.referee.hands.line import Step


class DueMoves:
    """Any other legal move is recorded too. Only one that leaves the ballot is a fault."""

    def __init__(self, ballot: Sequence[Move]) -> None:
        self.ballot = ballot
        self._asked: dict[Position, Move] = {}

    def ask(self, position: Position, move: Move | None) -> None:
        self._asked = {position: move} if move else {}

    def follow(self, line: Step) -> None:
        """What was asked for lapses with its position, which a fault alone does not change."""
        if line.answered().position not in self._asked:
            self._asked = {}

    def waive_ballot(self, line: Step) -> None:
        """The part of it that this line has not played lapses, whatever is taken back later."""
        astray = self.departure(line)
        self.ballot = self.ballot[: astray.depth - 1 if astray else line.depth]

    def after(self, line: Step) -> Move | None:
        return self.by_ballot(line) or self._asked.get(line.answered().position)

    def by_ballot(self, line: Step) -> Move | None:
        on_course = line.depth < len(self.ballot) and not self.departure(line)
        return self.ballot[line.depth] if on_course else None

    def departure(self, line: Step) -> Step | None:
        """The step that left the ballot, for as long as the opening is still being played."""
        if line.depth > len(self.ballot):
            return None
        astray = (s for s in line.and_earlier() if s.parent and s.move != self.ballot[s.depth - 1])
        return min(astray, key=lambda step: step.depth, default=None)
