"""Proposing legal moves, seen whole or in part, and takebacks."""

from collections.abc import Iterator
from itertools import islice, pairwise

from rules.move import Move
from rules.referee.hands import costs
from rules.referee.hands.explanation import Explanation
from rules.referee.hands.line import Act, Step
from rules.referee.hands.sight import LONG_AGO, Sight


def seen_moves(account: Explanation, sight: Sight) -> Iterator[Explanation]:
    """The legal moves whose piece has left its square and landed."""
    position, bit = account.step.position, sight.board.bit
    if not account.missing or account.step.stray:
        return
    landed = account.extra & ~sight.of(position.turn.opponent)
    moves = [
        move
        for move in position.legal_moves
        if (
            bit[move.path[-1]] & landed and bit[move.path[0]] & account.missing
            if move.path[0] != move.path[-1]
            else _came_round(move, account, sight)
        )
    ]
    if len(moves) > 1:  # Of two routes that take the same pieces, the first proposed is kept.
        moves.sort(key=lambda move: not _touched_in_order(move, sight))
    for move in moves:
        ends = bit[move.start] | bit[move.end]
        t = sight.changed_at[bit[move.end]] if move.start != move.end else sight.still_since
        inferred = sight.was_blind and bool(ends & sight.changed)
        step = move_step(account.step, move, t, _patience(move, account, sight), inferred)
        yield account.then(sight, step, 0 if ends & account.left_over else ill_timed(step, sight))


def ill_timed(step: Step, sight: Sight) -> int:
    """The cost of taking a lift and a landing for one piece's journey, given when they came."""
    assert step.move
    assert step.parent
    start, end = sight.board.bit[step.move.start], sight.board.bit[step.move.end]
    if start == end:
        return 0
    slow = max(0, sight.earliest[start] - max(step.t, sight.revealed_at[end])) // costs.SLIDE_MS
    left = max(sight.changed_at[start], sight.revealed_at[start])
    long_gone = left < step.parent.t - costs.SETTLE_MS
    stale = long_gone or ((start | end) & sight.unsettled and not sight.was_blind)
    return min(slow * costs.SLOW_SLIDE, costs.BROKEN_SWITCH) + (costs.STALE if stale else 0)


def flicked(step: Step, sight: Sight) -> bool:
    if not step.move or step.move.victims:
        return False
    lifted, landed = (sight.changed_at[sight.board.bit[square]] for square in step.move.path)
    return 0 < landed - lifted <= costs.OVERLAP_MS


def move_step(parent: Step, move: Move, t: int, patience: int, inferred: bool) -> Step:
    position = parent.position
    after = position.play_unchecked(move)
    return Step(parent, Act.MOVE, after, position.turn, move, (), None, t, patience, inferred)


def _came_round(move: Move, account: Explanation, sight: Sight) -> bool:
    """A king's circle leaves no trace but its victims."""
    at_home = not sight.board.bit[move.start] & account.missing
    return at_home and bool(sight.board.mask(move.victims) & account.missing)


def _touched_in_order(move: Move, sight: Sight) -> bool:
    times = [sight.changed_at[sight.board.bit[square]] for square in move.path[1:-1]]
    return all(first <= second for first, second in pairwise(times))


def _patience(move: Move, account: Explanation, sight: Sight) -> int:
    board = sight.board
    start, end, victims = board.bit[move.start], board.bit[move.end], board.mask(move.victims)
    if start & sight.unsettled and not sight.was_blind:
        alone = not account.missing & ~(start | victims)
        return costs.REST_MS if alone and not end & sight.unsettled else costs.ON_REPLY
    if start == end and (victims & ~account.missing or not start & account.touched):
        return costs.ON_REPLY if victims & ~account.missing else costs.REST_MS
    rivals = [rival for rival in account.step.position.legal_moves if move.end in rival.path[1:]]
    routes = {board.mask(rival.victims) for rival in rivals if rival.start == move.start}
    if routes := routes - {victims}:
        if any(not victims & account.missing & ~theirs for theirs in routes):
            return costs.JUMP_PAUSE_MS  # Nothing lifted so far rules the other route out.
        if victims & ~account.missing:
            return costs.REST_MS  # The one that is up may have been lifted for the reply.
    lifted, landed = sight.changed_at[start], sight.changed_at[end]
    if _may_be_passing(move, account, slid=landed < lifted):
        return costs.SLIDE_MS
    may_flicker = sight.revealed_at[start] != lifted  # A camera has already looked twice.
    if may_flicker and lifted != landed and sight.t - lifted < costs.DROPOUT_MS:
        # If another piece could be the one that landed, this lift must outlast a flicker.
        doubt = any(rival.start != move.start for rival in rivals)
        slid = landed < lifted and (move.victims or lifted - landed > costs.DROPOUT_MS)
        if doubt or slid or account.step.act is Act.FAULT:
            return costs.DROPOUT_MS
    return costs.AT_ONCE


def _may_be_passing(move: Move, account: Explanation, *, slid: bool) -> bool:
    """Whether a flying king is being slid, and could go further."""
    position = account.step.position
    board = position.variant.board
    if not (position.variant.flying_kings and board.bit[move.start] & position.kings):
        return False
    passed = board.mask(board.between(*move.path[-2:]) or ())
    return slid or bool(passed & (account.touched | account.extra))


def half_seen_moves(
    account: Explanation, sight: Sight, *, evident: bool = False
) -> Iterator[Explanation]:
    """Legal moves with an end that is hidden, or whose switch would have to be broken.

    An `evident` move has one end in view and the other under a hand.
    """
    if account.step.stray:
        return
    board, position = sight.board, account.step.position
    hidden = sight.unseen | account.broken
    landed = account.extra & ~sight.of(position.turn.opponent)
    for move in position.legal_moves:
        start, end = board.bit[move.start], board.bit[move.end]
        seen = start & account.missing | end & landed
        excused = (start | end) & hidden | end & account.owed(sight)
        unexcused = (start | end) & ~(seen | excused)
        # A jump between two squares that show nothing is known by its victims.
        taken = board.mask(move.victims) if excused and not seen else 0
        if taken and not taken & ~(account.missing | hidden) and not excused & sight.unseen:
            seen = taken & account.missing & -(taken & account.missing)
        if start == end or not (excused | unexcused) or (unexcused and not seen):
            continue
        if seen & sight.spilled or (evident and (unexcused or not seen)):
            continue
        if unexcused and account.broken.bit_count() >= costs.MAX_BROKEN_SWITCHES:
            continue
        victims_stand = board.mask(move.victims) & sight.occupied & ~hidden
        if unexcused or excused & sight.unseen or victims_stand or not seen:
            patience = costs.ON_REPLY
        else:
            patience = costs.SETTLE_MS if seen & end else costs.REST_MS
        cost = costs.HIDDEN * excused.bit_count() + (costs.BROKEN_SWITCH if unexcused else 0)
        if unexcused and sight.changed_at[unexcused] != LONG_AGO:
            cost += costs.ONCE_WORKED
        t = sight.changed_at[seen] if seen else sight.t
        yield account.then(sight, move_step(account.step, move, t, patience, True), cost, unexcused)


def misread_moves(account: Explanation, sight: Sight) -> Iterator[Explanation]:
    """Legal moves whose piece has landed looking like one of the other side's."""
    position, bit = account.step.position, sight.board.bit
    landed = account.extra & ~account.missing & sight.of(position.turn.opponent)
    if not landed or account.step.stray:
        return
    hidden = sight.board.squares_in(position.mask(position.turn.opponent) & sight.unseen)
    for move in position.legal_moves:
        end = bit[move.end]
        if end & landed and bit[move.start] & account.missing:
            if any(sight.board.between(square, move.end) is not None for square in hidden):
                continue  # It may really be that piece, come out from under the hand.
            t, patience = sight.changed_at[end], _patience(move, account, sight)
            step = move_step(account.step, move, t, max(patience, costs.SETTLE_MS), False)
            yield account.then(sight, step, costs.MISREAD + ill_timed(step, sight), end)


def takebacks(account: Explanation, sight: Sight) -> Iterator[Explanation]:
    """Going back a ply or two. The search may then play other moves from there."""
    last = account.step
    if last.act is Act.FAULT:
        for earlier in islice(last.and_earlier(), 1, last.depth - last.lawful().depth + 1):
            yield account.back_to(sight, earlier, costs.UNDO_FAULT)
    if not account.extra & ~(sight.unsettled | account.left_over):
        return
    wrong = account.wrong.bit_count()
    handled = sum(bit for bit, t in sight.revealed_at.items() if t > last.t + costs.SETTLE_MS)
    gone = account.missing | account.broken | sight.unseen | handled
    believed = ~(account.broken | account.owed(sight))
    plies = 0
    for step in last.and_earlier():
        plies += step.act is not Act.FAULT
        rearranged = step.act is Act.NEW_GAME or (step.act is Act.SETUP and plies > 1)
        if not step.parent or rearranged or plies > 2:
            return
        missing, extra = (mask & believed for mask in sight.differences(step.before))
        lifted = plies == 1 and step.move and sight.board.bit[step.move.end] & gone
        if plies and (lifted or (missing.bit_count() < wrong and not extra)):
            unmoved = costs.STALE if _untouched(last, sight, gone) else 0
            yield account.back_to(sight, step.parent, costs.TAKEBACK * plies + unmoved)


def _untouched(step: Step, sight: Sight, gone: int) -> bool:
    """Whether the piece that moved has stood still ever since, and so was not taken back."""
    end = sight.board.bit[step.move.end] & ~gone if step.move else 0
    return bool(end) and sight.changed_at[end] <= step.t
