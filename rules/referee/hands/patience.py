"""How long the board must rest before the leading explanation is called."""

from itertools import takewhile

from rules.referee.hands import costs
from rules.referee.hands.explanation import Explanation
from rules.referee.hands.line import Act, Step, fork
from rules.referee.hands.search import LineSearch
from rules.referee.status import Activity


def patience(search: LineSearch) -> int | None:
    """In milliseconds; None if the leader is the line already called."""
    leader, sight = search.leader, search.sight
    dropped, added = fork(search.called.step, leader.step)
    if not (dropped or added):
        return None
    if leader.step.opening:
        return costs.ON_REPLY
    wait = _for_moves(search, dropped, added) if added else _for_takeback(search, dropped)
    unsure = dropped or any(step.inferred or step.act is not Act.MOVE for step in added)
    seen_whole = sum(not step.inferred for step in added)
    if added and unsure and leader.guessed(sight) and seen_whole < costs.PLIES_OF_GUESSING:
        wait = max(wait, costs.REST_MS)  # The hand will soon be gone, and the board will tell.
    if wait == costs.ON_REPLY:
        return wait
    accuses = any(step.act is Act.FAULT for step in added)
    if accuses and len(added) <= costs.PLIES_OF_GUESSING and _may_be_innocent(search):
        return costs.ON_REPLY
    grave = leader.broken & ~search.called.broken or any(step.act is Act.BREAK for step in added)
    grave = grave or (accuses and not (len(added) == 1 and leader.looks_played))
    return max(wait, to_beat_handling(search, costs.CLEARLY if grave else 0))


def _may_be_innocent(search: LineSearch) -> bool:
    """Whether a line with no new fault accounts for the whole board, and nearly as well."""
    return any(
        rival.cost < search.leader.cost + costs.CLEARLY
        and not (rival.wrong or rival.step.opening)
        and not (rival.step.inferred and rival.owed(search.sight))
        and not any(step.fault for step in fork(search.called.step, rival.step)[1])
        for rival in search.beam[1:]
    )


def to_beat_handling(search: LineSearch, margin: int, but: Activity | None = None) -> int:
    """The rest after which the leader is this much cheaper than saying that play has stopped."""
    sight, leader = search.sight, search.leader
    needed = leader.cost + margin
    rivals = [
        goal.cost
        for handling in search.handlings
        if handling.at_least(sight) < needed and any(fork(handling.account.step, leader.step))
        for goal in handling.goals(sight)
        if goal.activity is not but
    ]
    short = needed - min(rivals, default=needed)
    rests = ((costs.AT_ONCE, 0), *costs.PAUSES)
    return next((rest for rest, cost in rests if cost >= short), costs.ON_REPLY)


def _for_moves(search: LineSearch, dropped: list[Step], added: list[Step]) -> int:
    leader, sight = search.leader, search.sight
    in_doubt = search.in_doubt(since=added[0].parent)  # An old guess need not hold up new moves.
    plain = len(list(takewhile(_is_plain_move, reversed(added))))
    if plain <= costs.PLIES_OF_PROOF and any(step.act is Act.BREAK for step in added):
        return costs.ON_REPLY
    if plain >= costs.PLIES_OF_PROOF and leader.wrong.bit_count() <= costs.PIECES_IN_HAND:
        proven = not in_doubt or plain > costs.PLIES_OF_PROOF
        if proven:
            return max(added[-1].patience, costs.DROPOUT_MS if len(added) > plain or dropped else 0)
    if leader.extra or leader.missing & sight.spilled:
        return costs.ON_REPLY
    if leader.missing.bit_count() > costs.PIECES_IN_HAND:
        return costs.ON_REPLY

    wait = costs.REST_MS if _came_into_view(added[-1], search) else added[-1].patience
    wait = max(wait, costs.DROPOUT_MS if dropped else costs.AT_ONCE)
    unusual = any(step.patience > costs.DROPOUT_MS for step in added)
    if unusual or leader.broken & ~search.called.broken or _rewrites(dropped, leader):
        wait = max(wait, costs.SETTLE_MS)
    if dropped and added[-1].move and sight.board.bit[added[-1].move.end] & leader.missing:
        wait = max(wait, costs.REST_MS)  # The piece is on its way somewhere else.
    if in_doubt:
        # Another edge usually settles it. A guess is better than silence only once play goes on.
        carried_on = len(added) > 1 or added[-1].act is Act.FAULT
        wait = max(wait, costs.REST_MS if carried_on else costs.ON_REPLY)
    return wait


def _came_into_view(step: Step, search: LineSearch) -> bool:
    """Whether a move that was guessed under a hand has since been seen to land."""
    sight, leader = search.sight, search.leader
    if step.patience < costs.ON_REPLY or not (step.inferred and step.move) or leader.wrong:
        return False
    end = sight.board.bit[step.move.end]
    hidden = sight.board.mask(step.move.path) & (sight.unseen | leader.broken)
    return not hidden and sight.revealed_at[end] >= sight.changed_at[end] > step.t


def _rewrites(dropped: list[Step], leader: Explanation) -> bool:
    return len(dropped) > 1 or bool(dropped and leader.missing)


def _is_plain_move(step: Step) -> bool:
    return step.act is Act.MOVE and step.patience <= costs.DROPOUT_MS


def _for_takeback(search: LineSearch, dropped: list[Step]) -> int:
    leader, board = search.leader, search.sight.board
    homes = board.mask(dropped[0].removed or (dropped[0].move.path[:1] if dropped[0].move else ()))
    ends = board.mask(step.move.end for step in dropped if step.move)
    if leader.extra or homes & leader.missing or (homes | ends) & search.sight.unseen:
        return costs.ON_REPLY
    if leader.missing.bit_count() > costs.PIECES_IN_HAND:
        return costs.ON_REPLY
    return costs.REST_MS if leader.missing or len(dropped) > 2 else costs.SETTLE_MS
