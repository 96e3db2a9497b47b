"""One account of what the hands have done, and its cost in the light of the board."""

from __future__ import annotations

from itertools import islice

from rules.board import bits
from rules.referee.events import FaultKind
from rules.referee.hands import costs
from rules.referee.hands.line import Act, Step
from rules.referee.hands.sight import Sight

_PLIES_TO_CLEAR_A_VICTIM = 4
_PLIES_UNDER_A_HAND = 12


class Explanation:
    """A line of play, and the masks of the squares on which it and the sensor part ways."""

    __slots__ = (
        *("broken", "cost", "extra", "left_over", "missing"),
        *("paid", "step", "touched", "undid", "victims"),
    )

    def __init__(
        self,
        sight: Sight,
        step: Step,
        paid: int = 0,
        victims: int = 0,
        broken: int = 0,
        touched: int = 0,
        left_over: int = 0,
        undid: bool = False,
    ) -> None:
        self.step = step
        self.paid = paid
        """The costs that no later reading can take away."""
        self.victims = victims
        """Squares of jumped pieces. A piece seen there is the victim, not yet lifted."""
        self.broken = broken
        """Squares whose switches are not believed."""
        self.touched = touched
        """Squares that changed, and changed back, since the last step."""
        missing, extra = sight.differences(step.position)
        self.missing = missing = missing & ~broken
        self.extra = extra = extra & ~(broken | victims)
        self.left_over = left_over = left_over & (missing | extra | sight.unseen)
        """Squares that tidying or setting up has yet to put right."""
        self.undid = undid
        """The last step was reached by going back."""
        self.cost = (
            paid
            + costs.WRONG_SQUARE * (missing.bit_count() + extra.bit_count())
            + costs.OWED * (self.owed(sight) & ~sight.unseen).bit_count()
        )
        if sight.unseen:
            self.cost += costs.WRONG_UNSEEN * self._wrong_unseen(sight).bit_count()
        if left_over:
            count = (missing & left_over).bit_count() + (extra & left_over).bit_count()
            self.cost -= (costs.WRONG_SQUARE - costs.STILL_TO_DO) * count
        if missing & (missing - 1):
            self.cost -= (costs.WRONG_SQUARE - costs.SAME_JUMP) * self._lifted_for_a_jump(sight)
        if step.stray and not sight.strays:
            self.cost += costs.WRONG_SQUARE

    def __repr__(self) -> str:
        return f"<{self.cost} {self.step.fault or self.step.act.name} {self.step.move}>"

    def guessed(self, sight: Sight) -> int:
        """The hidden squares that were last seen otherwise than this account has them."""
        missing, extra = sight.last_differences(self.step.position)
        return (missing | extra & ~self.victims) & sight.unseen & ~self.broken

    def _wrong_unseen(self, sight: Sight) -> int:
        """The guessed squares that no move has touched since they were hidden."""
        wrong = self.guessed(sight) & ~self.left_over
        for step in islice(self.step.and_earlier(), _PLIES_UNDER_A_HAND if wrong else 0):
            for square in (step.move.start, step.move.end) if step.move else ():
                bit = sight.board.bit[square]
                if step.t >= sight.hidden_at[bit] - costs.SETTLE_MS:
                    wrong &= ~bit
        return wrong

    def _lifted_for_a_jump(self, sight: Sight) -> int:
        """How many missing pieces, besides the first, belong to a jump that has yet to land."""
        board, most = sight.board, 1
        for move in self.step.position.legal_moves:
            if move.victims and not board.bit[move.end] & self.extra:
                pieces = board.mask(move.victims) | board.bit[move.start]
                most = max(most, (pieces & self.missing & ~self.left_over).bit_count())
        return most - 1

    @property
    def wrong(self) -> int:
        return self.missing | self.extra

    @property
    def looks_played(self) -> bool:
        """A missed jump is in every other way a move, which an accident seldom is."""
        return self.step.fault is FaultKind.MISSED_JUMP and not self.wrong

    def owed(self, sight: Sight) -> int:
        """The jumped pieces that are still on the board."""
        return self.victims & sight.occupied & ~self.broken

    def outdoes(self, dearer: Explanation) -> bool:
        """Whether the other account gets to the same place, only with more switches broken."""
        same = (self.step.position, self.step.fault) == (dearer.step.position, dearer.step.fault)
        same = same and self.step.opening is dearer.step.opening
        return same and self.broken | dearer.broken == dearer.broken != self.broken

    def updated(self, sight: Sight) -> Explanation:
        """The same account, after a new reading."""
        undone = self.wrong & sight.changed & ~(sight.flickered | sight.wrong(self.step.position))
        tidied, undone = undone & self.left_over, undone & ~self.left_over
        cost = costs.PURPOSEFUL * tidied.bit_count()
        latest = islice(self.step.and_earlier(), costs.PLIES_OF_PROOF if undone else 0)
        if any(step.fault and not step.called for step in latest):
            cost += costs.CROWDED * undone.bit_count()
        return Explanation(
            sight,
            self.step,
            self.paid + cost + costs.PUT_BACK * (undone & ~self.touched).bit_count(),
            self.victims & ~sight.refilled,
            self.broken & ~sight.changed,  # A switch that moves is alive.
            self.touched | undone,
            self.left_over & ~(sight.changed & ~sight.flickered),
            self.undid,
        )

    def unfinished(self, sight: Sight, *, undid: bool) -> Explanation:
        """The same account, in which whatever is wrong is still being put right."""
        left = self.wrong | self.guessed(sight)
        return Explanation(sight, self.step, self.paid, self.victims, self.broken, 0, left, undid)

    def costing(self, sight: Sight, at_least: int) -> Explanation:
        paid = self.paid + max(0, at_least - self.cost)
        masks = self.victims, self.broken, self.touched, self.left_over
        return Explanation(sight, self.step, paid, *masks, self.undid)

    def back_to(self, sight: Sight, step: Step, cost: int) -> Explanation:
        victims = self.victims & ~(step.position.black | step.position.white)
        return Explanation(
            sight, step, self.paid + cost, victims, self.broken, 0, self.left_over, True
        )

    def then(self, sight: Sight, step: Step, cost: int = 0, broken: int = 0) -> Explanation:
        """This account with one more step."""
        mask, victims, end = sight.board.mask, self.victims, 0
        if self.step.fault is FaultKind.UNFINISHED_JUMP and not self.step.called:
            cost += costs.FAULT - costs.MID_JUMP
        if Act.FAULT in (step.act, self.step.act) and not self.step.called and step.move:
            cost += costs.CROWDED * (abs(step.t - self.step.t) < costs.BURST_MS)
        if move := step.move:
            end = sight.board.bit[move.end]
            jumped = mask(move.victims)
            cost += costs.SHUFFLE * step.shuffles
            if self.left_over & (end | sight.board.bit[move.start]):
                cost += costs.LEFT_OVER
                step.patience, step.unmeant = max(step.patience, costs.CALM_MS), True
            victims = (victims | jumped) & ~end
            if jumped:
                cost -= costs.PUT_BACK * (self.touched & (jumped | mask(move.path))).bit_count()
        broken |= self.broken
        after = Explanation(sight, step, self.paid + cost, victims, broken, 0, self.left_over)
        if end and (after.wrong or after.owed(sight)) and not step.inferred:
            return after._past_broken_switches(sight, end)
        return after

    def _past_broken_switches(self, sight: Sight, end: int) -> Explanation:
        """Stop believing the squares that the players are plainly playing past."""
        landed = sight.earliest[end] - costs.SETTLE_MS
        stuck = self.extra & ~sight.changed_since(landed, self.extra)
        dead = forgotten = 0
        last = self.step.before_step
        if self.step.act is not Act.MOVE or not last.parent or last.act is Act.NEW_GAME:
            stuck &= ~self.left_over
        else:
            dead = self.missing & ~sight.changed_since(last.t - costs.SETTLE_MS, self.missing)
            forgotten = self.owed(sight) & ~self._recent_victims(sight)
        broken = self.broken | stuck | dead | forgotten
        if broken == self.broken:
            return self
        misread = (stuck | dead) & sight.swapped(self.step.position)
        cost = (
            costs.MISREAD * misread.bit_count()
            + costs.BROKEN_SWITCH * (stuck & ~misread).bit_count()
            + costs.DIED * (dead & ~misread).bit_count()
            + costs.OWED * forgotten.bit_count()
            + costs.CROWDED * max(0, ((stuck | dead) & ~misread).bit_count() - 1)
        )
        if broken.bit_count() > costs.MAX_BROKEN_SWITCHES:
            broken = self.broken
        return Explanation(
            sight, self.step, self.paid + cost, self.victims, broken, 0, self.left_over
        )

    def _recent_victims(self, sight: Sight) -> int:
        recent = zip(range(_PLIES_TO_CLEAR_A_VICTIM), self.step.and_earlier(), strict=False)
        return sight.board.mask(v for _, step in recent if step.move for v in step.move.victims)

    def lifted_pieces(self, sight: Sight) -> list[int]:
        return [sight.board.square_of[bit] for bit in bits(self.missing)]
