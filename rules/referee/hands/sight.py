"""What the sensor has seen of each square, and when."""

from rules.board import Side, bits
from rules.position import Position
from rules.referee.hands.costs import BURST, BURST_MS, DROPOUT_MS, TOGETHER_MS
from rules.referee.inputs import Reading, Stray

LONG_AGO = -(1 << 40)
_TAKEN_UNDER_A_HAND = 3
"""Pieces that ordinary play makes vanish together; any more are a spill."""


class Sight:
    """Masks of the board as last seen. A square under a hand keeps its last known state."""

    def __init__(self, expected: Position, t: int) -> None:
        self.board = board = expected.variant.board
        self.t = t
        self.occupied = expected.black | expected.white
        self.black = self.white = self.kings = 0
        self.unseen = board.everywhere
        self.strays: frozenset[Stray] = frozenset()
        self.strays_at = LONG_AGO
        self.changed_at = dict.fromkeys(board.square_of, LONG_AGO)
        self.earliest = dict(self.changed_at)
        """When each change may really have happened: a hand can hide it for a while."""
        self._before = dict.fromkeys(board.square_of, (LONG_AGO, LONG_AGO))
        self.hidden_at = dict.fromkeys(board.square_of, t)
        self.revealed_at = dict(self.changed_at)
        """When a hand last left each square, where it may have put one piece for another."""
        self.still_since = self._still_before = t
        self._lifted_alone = 0
        self.spilled = 0
        """Empty squares whose pieces were knocked off together."""
        self._last_spill = 0
        self._blind_until = t
        self.unsettled = 0
        """Squares that have disagreed with the record ever since it was imposed on the board."""

        self.burst = 0
        """The squares of the latest run of changes with no rest between them..."""
        self.burst_since = t
        self.knocked = 0
        """...and those that last changed in a long run, as when a sleeve passes."""
        self._last_change = 0

        # What the last reading brought.
        self.changed = 0
        self.rested = 0
        """For how long the board had been still."""
        self.ran_on = False
        """It may have come with no rest after the one before."""
        self.stepped = False
        """The last two changes look like a piece stepping or jumping."""
        self.refilled = 0
        self.flickered = 0
        """Switches that have closed again too soon for a hand to have lifted the piece."""
        self.leapt = False
        """More happened at once than a hand can do, so moves may have been missed."""
        self.was_blind = False
        self.skipped = False
        """Several pieces came and went at once in full view, as between two photos."""

    def of(self, side: Side) -> int:
        return self.black if side is Side.BLACK else self.white

    def see(self, reading: Reading) -> bool:
        """Take in a reading, and say whether it holds anything new."""
        mask, t = self.board.mask, reading.t
        unseen = mask(reading.unseen)
        occupied = mask(reading.occupied) & ~unseen | self.occupied & unseen
        black = mask(reading.black) & ~unseen | self.black & unseen
        white = mask(reading.white) & ~unseen | self.white & unseen
        self.kings = mask(reading.kings) & ~unseen | self.kings & unseen
        changed = occupied ^ self.occupied | black & self.white | white & self.black
        news = (changed, unseen, black, white, reading.strays)
        if news == (0, self.unseen, self.black, self.white, self.strays):
            return False

        revealed = self.unseen & ~unseen
        self.was_blind = self.unseen == self.board.everywhere
        self._blind_until = t if self.was_blind else self._blind_until
        soon = changed and t - self.still_since < TOGETHER_MS
        self.leapt = bool(revealed or changed.bit_count() > 1 or soon)
        at_once = changed & ~revealed
        self.skipped = at_once.bit_count() >= BURST and bool(at_once & occupied)
        self.rested = t - self.still_since
        self._note_changes(t, changed, occupied, revealed)
        self._note_run(t, changed, occupied)
        for bit in bits(unseen & ~self.unseen):
            self.hidden_at[bit] = t
        for bit in bits(revealed if not self.was_blind else 0):
            self.revealed_at[bit] = t
        if reading.strays != self.strays:
            self.strays, self.strays_at, self.still_since = reading.strays, t, t
        if changed and changed == self.flickered == self._lifted_alone:
            self.still_since = self._still_before  # A flicker is no touch.
        elif changed or self.was_blind:
            self._still_before, self.still_since = self.still_since, t
        self._lifted_alone = changed & ~occupied if changed else self._lifted_alone
        self.t, self.unseen, self.changed = t, unseen, changed
        self.occupied, self.black, self.white = occupied, black, white
        self.unsettled &= ~changed
        return True

    def as_last_seen(self) -> Reading:
        occupied, black, white = (
            frozenset(self.board.squares_in(m)) for m in (self.occupied, self.black, self.white)
        )
        return Reading(self.t, occupied, black=black, white=white)

    def _note_changes(self, t: int, changed: int, occupied: int, revealed: int) -> None:
        placed = changed & occupied
        self.flickered = 0
        for bit in bits(changed):
            if bit & placed & ~self.occupied and t - self.changed_at[bit] < DROPOUT_MS:
                self.flickered |= bit
                self.changed_at[bit], self.earliest[bit] = self._before[bit]
                continue
            self._before[bit] = self.changed_at[bit], self.earliest[bit]
            self.changed_at[bit] = t
            self.earliest[bit] = self.hidden_at[bit] if bit & revealed else t
        self.refilled = placed & ~self.flickered
        self.spilled &= ~placed
        if self.flickered & self._last_spill:
            # One of the supposed spill was a flicker; a single piece is no spill.
            self._last_spill &= ~placed
            if self._last_spill.bit_count() == 1:
                self.spilled &= ~self._last_spill
        if changed and not placed and not self.was_blind:
            together = t - self.still_since < DROPOUT_MS and not changed & revealed
            lately = max(t - DROPOUT_MS, self._blind_until)
            empty = bits(self.board.everywhere & ~occupied if together else 0)
            lifted = changed | sum(bit for bit in empty if self.earliest[bit] > lately)
            if lifted.bit_count() > (_TAKEN_UNDER_A_HAND if changed & revealed else 1):
                self._last_spill = lifted
                self.spilled |= lifted

    def _note_run(self, t: int, changed: int, occupied: int) -> None:
        self.stepped = False
        if not changed:
            return
        began = min(self.earliest[bit] for bit in bits(changed)) if self.unseen & changed else t
        self.ran_on = began - (t - self.rested) < BURST_MS
        if not self.ran_on:
            self.burst, self.burst_since = 0, t
        self.burst = (self.burst | changed) & ~self.flickered
        self.knocked &= ~(self.burst | changed)
        if self.burst.bit_count() >= BURST:
            self.knocked |= self.burst
            return
        pair = changed if changed & (changed - 1) else changed | self._last_change
        self._last_change = changed
        if pair.bit_count() == 2 and (pair & occupied).bit_count() == 1:
            passed = self.board.between(*self.board.squares_in(pair))
            self.stepped = passed is not None and len(passed) <= 1

    def changed_since(self, t: int, among: int) -> int:
        return sum([bit for bit in bits(among) if self.changed_at[bit] >= t])

    def differences(self, position: Position) -> tuple[int, int]:
        """The seen squares that lack the position's piece, and those that have another."""
        missing, extra = self.last_differences(position)
        return missing & ~self.unseen, extra & ~self.unseen

    def last_differences(self, position: Position) -> tuple[int, int]:
        """The same, with hidden squares as they were last seen."""
        pieces, swapped = position.black | position.white, self.swapped(position)
        return pieces & ~self.occupied | swapped, self.occupied & ~pieces | swapped

    def swapped(self, position: Position) -> int:
        """The position's pieces that are seen as the other side's."""
        return position.black & self.white | position.white & self.black

    def wrong(self, position: Position) -> int:
        missing, extra = self.differences(position)
        return missing | extra
