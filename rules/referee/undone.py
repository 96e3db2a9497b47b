"""The lines that were played and undone, and whether they were the game or its analysis."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rules.game import Game, Ply, Setup
from rules.pdn.variations import with_variation
from rules.referee.hands import costs
from rules.referee.hands.line import Step

Entries = tuple[Ply | Setup, ...]


@dataclass(eq=False)
class Line:
    """A record as it once stood."""

    step: Step
    entries: Entries
    note: str
    _written: tuple[int, object, int, tuple[str, ...]] | None = None
    """Where it parted from the record and from which entry; the ply that it hung on; its text."""

    def placed_in(self, game: Game) -> tuple[int, tuple[str, ...]] | None:
        """The ply that takes this line as a variation, and its text. None if no ply can."""
        entries = game.entries
        if self._written:  # Writing it anew after every move would cost too much.
            index, entry, at, text = self._written
            if index < len(entries) and entries[index] is entry:
                return at, text
        index = shared(entries, self.entries)
        if index == len(self.entries):
            return 0, ()
        head = replace(game, entries=entries[: index + 1])
        varied = with_variation(head, index, self.entries[index:], self.note).entries
        for at, (was, ply) in enumerate(zip(entries, varied, strict=False)):
            if ply is not was and isinstance(ply, Ply):
                self._written = index, head.entries[-1], at, ply.variations[-1:]
                return at, ply.variations[-1:]
        return None


def shared(one: Entries, other: Entries) -> int:
    """How many entries two lines have in common."""
    for index, (a, b) in enumerate(zip(one, other, strict=False)):
        if a is not b and _deed(a) != _deed(b):
            return index
    return min(len(one), len(other))


def _deed(entry: Ply | Setup) -> object:
    return entry.move if isinstance(entry, Ply) else entry.position


def with_lines(game: Game, lines: Sequence[Line]) -> Game:
    """The game with each line as a variation, unless it already has all of it."""
    entries, varied = [*game.entries], game
    for line in lines:
        if not (placed := line.placed_in(game)):
            index = shared(game.entries, line.entries)
            varied = with_variation(varied, index, line.entries[index:], line.note)
        elif placed[1] and isinstance(ply := entries[placed[0]], Ply):
            entries[placed[0]] = replace(ply, variations=ply.variations + placed[1])
    return replace(varied, entries=tuple(entries)) if lines else game


def including(lines: Sequence[Line], line: Line) -> list[Line]:
    """These lines and one more, less any that another has the whole of."""
    if any(shared(each.entries, line.entries) == len(line.entries) for each in lines):
        return [*lines]
    kept = [each for each in lines if shared(each.entries, line.entries) < len(each.entries)]
    return [*kept, line]


class Undone:
    def __init__(self, *, analyses: bool) -> None:
        self._analyses = analyses
        self.lines: list[Line] = []
        self.ends: list[Step] = []
        """Of the latest few, to which the players may go back. The search shares this list."""
        self.furthest: Line | None = None
        """The record before the takebacks that no move has followed yet."""
        self.first_played: Line | None = None
        """The game, for as long as what is on the board is taken for its analysis."""

    def keep(self, line: Line, *, by_hand: bool) -> None:
        """`by_hand`: the players took it back, and nobody commanded that."""
        self.lines = including(self.lines, line)
        if by_hand:
            self.ends[:] = [*self.ends[1 - costs.UNDONE_LINES :], line.step]
            self.furthest = self.furthest or line

    def overrule(self) -> None:
        """A person has said what the record is."""
        self.furthest = self.first_played = None

    def forget(self) -> None:
        """The record has been replaced by one that has its own variations."""
        self.overrule()
        self.lines, self.ends[:] = [], []

    def went(self, back_to: Step, on_to: Step) -> None:
        """The record has been undone as far as one step, and has gone on to another."""
        guessed = on_to.broken_off and not back_to.broken_off
        if (self._analyses or guessed) and self.rewound(back_to):
            self.first_played = self.first_played or self.furthest
        if on_to.depth > back_to.depth:
            self.furthest = None
        game = self.first_played
        if game and (on_to is game.step or on_to.depth > game.step.depth + costs.WELL_PAST):
            self.first_played = None

    def rewound(self, step: Step) -> bool:
        return bool(self.furthest and self.furthest.step.depth - step.depth >= costs.REWIND)
