"""Bridging plies that the sensor never saw, and going on where they cannot be bridged."""

from collections.abc import Iterator
from functools import lru_cache

from rules.board import Side
from rules.move import Move
from rules.position import Position
from rules.referee.hands import costs
from rules.referee.hands.as_it_stands import as_it_stands
from rules.referee.hands.explanation import Explanation
from rules.referee.hands.handling import Handling
from rules.referee.hands.line import Act, Step, fork
from rules.referee.hands.moves import move_step
from rules.referee.hands.sight import Sight

_MOST_VANISHED = 3
_BREADTH = 200
"""Positions followed at each ply of a long gap."""


def bridges(account: Explanation, sight: Sight, cost: int) -> Iterator[Explanation]:
    """Short runs of legal moves that lead exactly to the board as it is seen."""
    if account.step.stray or (account.wrong & sight.unsettled and not sight.was_blind):
        return
    board = sight.board
    believed = ~(sight.unseen | account.broken | account.owed(sight))
    # Pieces that are merely off the board prove nothing until play goes on.
    patience = costs.SETTLE_MS if account.extra else costs.ON_REPLY
    for position, moves in within_reach(account.step.position).items():
        pieces = position.black | position.white
        if pieces & believed & ~sight.occupied:
            continue
        if sight.wrong(position) & believed & ~board.mask(moves[-1].victims) or any(
            board.mask(move.path) & sight.unseen for move in moves
        ):
            continue
        step = account.step
        for move in moves:
            step = move_step(step, move, sight.still_since, patience, True)
        victims = (account.victims | board.mask(moves[-1].victims)) & ~pieces
        untidy = costs.UNTIDY_GAP if victims & sight.occupied & believed else 0
        odd = costs.SHUFFLE if step.shuffles and not sight.was_blind else 0
        yield Explanation(sight, step, account.paid + cost + untidy + odd, victims, account.broken)


@lru_cache(maxsize=8)
def within_reach(start: Position) -> dict[Position, tuple[Move, ...]]:
    """Every position two or three plies on, with one way to get there."""
    found: dict[Position, tuple[Move, ...]] = {}
    lines: list[tuple[Position, tuple[Move, ...]]]
    lines = [(start.play_unchecked(move), (move,)) for move in start.legal_moves]
    for _ in range(costs.MAX_GAP_PLIES - 1):
        reached: dict[Position, tuple[Move, ...]] = {}
        for position, moves in lines:
            for move in position.legal_moves:
                reached.setdefault(position.play_unchecked(move), (*moves, move))
        found = reached | found
        lines = list(reached.items())
    return found


def drawn_openings(handling: Handling, sight: Sight, under: int) -> Iterator[Explanation]:
    """The first moves may be set up from a card, in any order."""
    step, cost = handling.account.step, handling.purposeful(sight) + costs.DRAWN_OPENING
    if step.parent or cost >= under or step.position != Position.start(step.position.variant):
        return
    start = Explanation(sight, step, cost)
    for account in bridges(start, sight, 0) if start.extra else ():
        account.step.patience = costs.ON_REPLY
        yield account


def breaks(account: Explanation, sight: Sight, called: Step) -> Iterator[Explanation]:
    """Play goes on from the board as it stands, with either side to move."""
    position = as_it_stands(account, sight, guess=True)
    if not position or not (position.black and position.white):
        return
    vanished = min(abs(account.missing.bit_count() - account.extra.bit_count()), _MOST_VANISHED)
    cost = costs.BREAK + costs.VANISHED * vanished + min(account.wrong.bit_count(), costs.DISARRAY)
    for step in fork(called, account.step)[1]:
        if step.act is Act.BREAK:  # It was never borne out, and this one takes its place.
            account = account.back_to(sight, step.before_step, 0)
            break
    for side in Side:
        yield _break(account, sight, position.with_turn(side), cost)


def misplaced(account: Explanation, sight: Sight) -> Iterator[Explanation]:
    """Cheaper than saying that one switch has died and another has stuck."""
    spilled = account.missing & (sight.spilled | account.left_over)
    if spilled == account.missing and spilled.bit_count() == account.extra.bit_count() == 1:
        position = as_it_stands(account, sight) or account.step.position
        yield _break(
            account, sight, position.with_turn(account.step.position.turn), costs.MISPLACED
        )


def long_gaps(account: Explanation, sight: Sight) -> Iterator[Explanation]:
    """Legal play leads to the board, which tells the sides and the kings, but not the moves."""
    if account.step.stray or sight.unseen or account.broken or account.step.opening:
        return
    ends = _far_ends(account.step.position, sight.occupied, sight.black, sight.white)
    for near in ends:
        there = _break(account, sight, near, costs.LONG_GAP, reachable=True)
        if not there.wrong:
            yield there
        position = as_it_stands(there, sight, guess=True) or near
        cost = costs.LONG_GAP + costs.UNTIDY_GAP * (1 + there.wrong.bit_count())
        for side in Side:  # A longer way there may leave the other side to move.
            yield _break(account, sight, position.with_turn(side), cost, reachable=not there.wrong)


def _break(
    account: Explanation, sight: Sight, position: Position, cost: int, *, reachable: bool = False
) -> Explanation:
    step = Step(account.step, Act.BREAK, position, t=sight.still_since, inferred=True)
    step.patience, step.unmeant = costs.ON_REPLY, not reachable
    victims = account.victims & ~(position.black | position.white)
    return Explanation(sight, step, account.paid + cost, victims, account.broken)


@lru_cache(maxsize=8)
def _far_ends(start: Position, occupied: int, black: int, white: int) -> list[Position]:
    """The positions that look so, or else the nearest. Only near ones are followed further."""

    def distance(position: Position) -> int:
        swapped = position.black & white | position.white & black
        return ((position.black | position.white) ^ occupied | swapped).bit_count()

    found: list[Position] = []
    best = [start]
    nearest, met, plies_left = [start], {start}, costs.MAX_LONG_GAP_PLIES
    while nearest and plies_left:
        reached = dict.fromkeys(p.play_unchecked(m) for p in nearest for m in p.legal_moves)
        enough = occupied.bit_count()
        onward = [p for p in reached if p not in met and (p.black | p.white).bit_count() >= enough]
        met.update(onward)
        nearest = sorted(onward, key=distance)[:_BREADTH]
        best += nearest[:1]
        if ends := [position for position in nearest if not distance(position)]:
            plies_left = plies_left if found else min(plies_left, 2)
            found += ends
        plies_left -= 1
    return found[: costs.BEAM // 3] or [min(best, key=distance)]
