"""Proposing what the laws forbid, and the huff."""

from collections.abc import Iterator
from itertools import islice, takewhile
from math import dist

from rules.board import Side, bits
from rules.move import Move
from rules.position import Piece, Position
from rules.referee.events import FaultKind
from rules.referee.hands import costs
from rules.referee.hands.explanation import Explanation
from rules.referee.hands.line import Act, Step, fork
from rules.referee.hands.moves import ill_timed, move_step
from rules.referee.hands.offences import goes_on_from, offences
from rules.referee.hands.sight import Sight

_MAX_FAULTS_RUNNING = 3
_NEAR = 2.9
"""In squares: as far as a jump."""
_BESIDE = 2
_JUMP_FAULTS = (FaultKind.MISSED_JUMP, FaultKind.UNFINISHED_JUMP, FaultKind.WRONG_CAPTURE)


def illegal_moves(account: Explanation, sight: Sight) -> Iterator[Explanation]:
    """A lifted piece has landed where no legal move takes it."""
    last, board = account.step, sight.board
    position = last.position
    running = takewhile(lambda step: step.act is Act.FAULT, last.and_earlier())
    if last.stray or sum(not _is_habit(step) for step in running) >= _MAX_FAULTS_RUNNING:
        return
    lifted = account.lifted_pieces(sight)
    innocent = _innocent(account, sight)
    for end in board.squares_in(account.extra & ~(position.black | position.white | innocent)):
        for start in board.squares_in(account.missing & ~innocent):
            side = Side.BLACK if board.bit[start] & position.black else Side.WHITE
            if board.bit[end] & sight.of(side.opponent) or _undoes(last, start, end):
                continue
            for kind, move in offences(last, side, start, end, lifted):
                cost = costs.OUT_OF_TURN if kind is FaultKind.OUT_OF_TURN else costs.FAULT
                step = Step(last, Act.FAULT, position.play_unchecked(move), side, move, (), kind)
                step.t = sight.changed_at[board.bit[end]]
                step.patience = costs.REST_MS
                if kind is FaultKind.UNFINISHED_JUMP:
                    step.patience = costs.JUMP_PAUSE_MS
                    step.removed, cost = _taken_ahead(position, move, lifted), costs.MID_JUMP
                    step.position = step.position.without(step.removed)
                elif kind is FaultKind.MISSED_JUMP and _is_habit(last):
                    cost = costs.MISSED_AGAIN
                elif kind is FaultKind.THROUGH_KING_ROW:
                    step.position = step.position.with_piece(end, Piece(side, king=True))
                    went_on = (
                        side is not position.turn and board.mask(move.victims) & account.missing
                    )
                    cost = costs.MID_JUMP if went_on else cost
                if kind is not FaultKind.UNFINISHED_JUMP:
                    cost += _unlikeliness(account, step, sight)
                yield account.then(sight, step, cost + ill_timed(step, sight))


def _is_habit(step: Step) -> bool:
    """Beginners who have been told of one missed jump often go on missing them."""
    return step.called and step.fault is FaultKind.MISSED_JUMP


def _unlikeliness(account: Explanation, fault: Step, sight: Sight) -> int:
    """Real faults are near misses, made by one hand in a position that is beyond doubt."""
    assert fault.move
    board, move, position = sight.board, fault.move, fault.before
    flown = position.variant.flying_kings and board.bit[move.start] & position.kings
    way = dist(board.cell(move.start), board.cell(move.end))
    if move.victims or way <= _NEAR or (flown and board.between(move.start, move.end) is not None):
        cost = 0
    else:
        cost = costs.FAR if way <= 1.5 * _NEAR else costs.FAR * 3 // 2
    landed = max(fault.t, sight.revealed_at[board.bit[move.end]])
    if sight.earliest[board.bit[move.start]] - landed > costs.OVERLAP_MS:
        cost += costs.ANOTHER_PIECE
    cost += costs.CROWDED * sight.changed_since(fault.t + 1, account.touched).bit_count()
    cost += costs.CROWDED * max(0, account.broken.bit_count() - 1)
    unproven = fault.fault is FaultKind.MISSED_JUMP and all(
        board.mask([jump.start, jump.end, *jump.victims]) & (account.broken | account.left_over)
        for jump in position.legal_moves
    )
    return cost + costs.IN_DOUBT * bool(unproven or _guessed_at(fault, sight))


def _guessed_at(fault: Step, sight: Sight) -> bool:
    """After a break the kings are a guess, and to some sensors so are the sides."""
    steps = takewhile(lambda step: step.broken_off, fault.and_earlier())
    for step in (step for step in steps if step.act is Act.BREAK):
        great = len(step.position.occupied ^ step.before.occupied) >= costs.BURST
        recent = fault.depth - step.depth < costs.PLIES_AFTER_A_BREAK
        if fault.fault is FaultKind.BACKWARD or (not sight.black and (great or recent)):
            return True
    return False


def _taken_ahead(position: Position, begun: Move, lifted: list[int]) -> tuple[int, ...]:
    """The victims of the rest of a jump that are already off the board."""
    onward = (move for move in position.legal_moves if goes_on_from(move, begun))
    rests = (move.victims[len(begun.victims) :] for move in onward)
    return max((tuple(square for square in rest if square in lifted) for rest in rests), key=len)


def _undoes(last: Step, start: int, end: int) -> bool:
    return last.move is not None and (last.move.end, last.move.start) == (start, end)


def _innocent(account: Explanation, sight: Sight) -> int:
    """A piece that was knocked, or moved unseen, carries no penalty wherever it is put down."""
    return account.left_over | sight.unsettled | sight.spilled


def removals(account: Explanation, sight: Sight) -> Iterator[Explanation]:
    """A move has landed, and the same hand has taken off a piece that it did not jump."""
    last, board = account.step, sight.board
    if last.act is not Act.MOVE or not last.move or not last.side or last.inferred:
        return
    move, position = last.move, last.position
    taken = account.missing & ~(board.bit[move.end] | _innocent(account, sight))
    times = [last.t, *(sight.changed_at[board.bit[s]] for s in (move.start, *move.victims))]
    times = [t for t in times if t >= min(last.t, times[1]) - costs.WITH_JUMP_MS]
    reach = costs.WITH_JUMP_MS if move.victims else costs.WITH_STEP_MS
    owed = account.owed(sight) & board.mask(move.victims)
    taken = sum(
        bit
        for bit in bits(taken)
        if min(times) - reach <= sight.changed_at[bit] <= max(times) + reach + costs.SETTLE_MS
        and sight.earliest[bit] <= max(times) + reach
    )
    held = not owed and any(_may_be_the_reply(last, s, sight) for s in board.squares_in(taken))
    if not taken or (held and not move.victims):
        return
    after = position.without(board.squares_in(taken))
    for square in board.squares_in(owed):  # The wrong piece went in place of the right one.
        after = after.with_piece(square, last.before.piece_at(square) or Piece(position.turn))
    own = taken & position.mask(last.side)
    kind = FaultKind.OWN_PIECE_REMOVED if own else FaultKind.WRONG_CAPTURE
    step = Step(last, Act.FAULT, after, last.side, None, board.squares_in(taken), kind)
    step.t, step.patience = sight.still_since, costs.ON_REPLY if held else costs.REST_MS
    lifted = sight.changed_at[taken & -taken]
    if move.victims:
        crowded = any(0 < abs(lifted - t) < costs.DROPOUT_MS for t in times)
    else:  # The hand that holds the piece is full.
        crowded = min(times) - costs.BURST_MS < lifted < max(times) + costs.DROPOUT_MS
        crowded &= lifted not in times
    cost = costs.REMOVAL + costs.FAULT * (taken.bit_count() - 1) + costs.CROWDED * crowded
    yield account.back_to(sight, step, cost)


def returned(account: Explanation, sight: Sight) -> Iterator[Explanation]:
    """A piece that seemed to be taken off is back on its square, so it was only carried away."""
    recent = islice(account.step.and_earlier(), costs.PLIES_AWAY)
    since = list(takewhile(lambda step: step.act is Act.MOVE, recent))
    removal = since[-1].before_step if since else None
    if not (removal and removal.fault and removal.removed) or removal.move:
        return
    if sight.board.mask(removal.removed) & ~account.extra:
        return
    line = removal.before_step
    for step in reversed(since):
        if not step.move or step.move not in line.position.legal_moves:
            return
        line = move_step(line, step.move, step.t, costs.REST_MS, step.inferred)
    yield account.back_to(sight, line, costs.PUT_BACK)


def _may_be_the_reply(last: Step, square: int, sight: Sight) -> bool:
    """Whether a quick opponent may simply be holding this piece, or the piece he is to jump."""
    lifted = sight.changed_at[sight.board.bit[square]]
    if lifted < last.t or not last.move:
        return False
    replies = last.position.legal_moves
    if last.move.victims and not last.position.must_jump:
        done = max(last.t, *(sight.changed_at[sight.board.bit[v]] for v in last.move.victims))
        cell, passed = sight.board.cell, (*last.move.path, *last.move.victims)
        near = any(dist(cell(square), cell(each)) <= _BESIDE for each in passed)
        if near and sight.earliest[sight.board.bit[square]] <= done + costs.WITH_STEP_MS:
            return False
    return any(square == reply.start or square in reply.victims for reply in replies)


def strays(account: Explanation, sight: Sight) -> Iterator[Explanation]:
    """A lifted piece has been put on the unplayed colour."""
    last, board = account.step, sight.board
    if last.stray or sight.strays_at < last.t:
        return
    for square in board.squares_in(account.missing & ~_innocent(account, sight)):
        side = Side.BLACK if board.bit[square] & last.position.black else Side.WHITE
        if any(stray.side is not side.opponent for stray in sight.strays):
            after = last.position.without([square])
            step = Step(last, Act.FAULT, after, side, None, (square,), FaultKind.WRONG_SQUARE)
            step.t, step.patience, step.stray = sight.strays_at, costs.REST_MS, True
            yield account.then(sight, step, costs.REMOVAL + (side is not last.position.turn))


def huffable(last: Step) -> frozenset[int]:
    """After a missed or unfinished jump, where the pieces that should have jumped now stand."""
    if not last.move or last.fault not in _JUMP_FAULTS or not last.before.must_jump:
        return frozenset()
    if last.fault is FaultKind.UNFINISHED_JUMP:
        return frozenset([last.move.end])
    jumpers = (move.start for move in last.before.legal_moves)
    return frozenset(last.move.end if start == last.move.start else start for start in jumpers)


def huff_step(last: Step, square: int, t: int) -> Step:
    position = last.position
    return Step(last, Act.HUFF, position.without([square]), position.turn, removed=(square,), t=t)


def huffs(account: Explanation, sight: Sight) -> Iterator[Explanation]:
    last = account.step
    for square in sorted(huffable(last).intersection(account.lifted_pieces(sight))):
        step = huff_step(last, square, sight.still_since)
        # It may have been lifted as the victim of the reply.
        en_prise = any(square in reply.victims for reply in last.position.legal_moves)
        no_reply = not step.position.mask(step.position.turn.opponent)
        wait = costs.CALM_MS if no_reply else costs.ON_REPLY
        step.patience = wait if en_prise else costs.REST_MS
        yield account.then(sight, step, costs.HUFF)


def doubt(fault: Step, called: Explanation) -> int:
    """What the called line makes less likely about a fault."""
    if sum(step.act is Act.MOVE for step in fork(called.step, fault)[0]) >= costs.REWIND:
        return costs.IN_DOUBT
    bit = fault.position.variant.board.bit
    lifted = called.missing | (bit[fault.move.start] if fault.move else 0)
    for step in (called.step, called.step.before_step, fault.before_step):
        if step.move and bit[step.move.end] & lifted and step.before.crowns(step.move):
            return 0 if fault.fault is FaultKind.THROUGH_KING_ROW else costs.CROWNING
    return costs.CROWDED if called.undid and fault.fault not in _JUMP_FAULTS else 0
