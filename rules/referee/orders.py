"""The commands by which people change the record, end the game, or point something out."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from rules.fen import FenError, read_fen
from rules.game import Outcome, draw_claim
from rules.move import IllegalMoveError, Move
from rules.position import Position
from rules.referee import inputs
from rules.referee.events import Accepted, Event, Reminder, Said
from rules.referee.follower import Follower
from rules.referee.hands.as_it_stands import as_it_stands
from rules.referee.hands.costs import AT_ONCE
from rules.referee.hands.faults import huff_step
from rules.referee.hands.line import Act, Step
from rules.referee.hands.moves import move_step
from rules.referee.scoresheet import recent_positions
from rules.referee.wording import named


class RefusalError(Exception):
    """A command cannot be granted, for this reason. Nothing has been changed."""


def require_game(follower: Follower) -> None:
    if follower.sheet.outcome:
        raise RefusalError("the game is over; set up the pieces, or start a new game")


def given_position(follower: Follower, fen: str) -> Position:
    try:
        return read_fen(fen, follower.terms.start.variant)
    except FenError as error:
        raise RefusalError(error) from None


def _legal_move(position: Position, text: str) -> Move:
    try:
        return position.parse_move(text)
    except IllegalMoveError as error:
        raise RefusalError(error) from None


def _take_back(follower: Follower, order: inputs.TakeBack) -> list[Event]:
    line = follower.sheet.line
    if not line.parent:
        raise RefusalError("there is no move to take back")
    follower.sheet.outcome = None
    return follower.impose(line.answered() if line.fault else line.parent, order.t)


def _reopen(follower: Follower, order: inputs.Reopen) -> list[Event]:
    if not follower.sheet.outcome:
        raise RefusalError("the game has no result to withdraw")
    if follower.decided:
        raise RefusalError("the position itself ends the game; take the last move back")
    return follower.reopen(order.t)


def _accept(follower: Follower, order: inputs.Accept) -> list[Event]:
    require_game(follower)
    sheet, line = follower.sheet, follower.sheet.line
    if order.fen:
        position: Position | None = follower.terms.lawful(given_position(follower, order.fen))
    else:
        position = as_it_stands(follower.search.called, follower.sight)
    if position is None:
        raise RefusalError("the sensor cannot tell whose the new pieces are; add the FEN")
    as_recorded = position == line.position and not line.fault
    if as_recorded and not follower.due.departure(line):
        raise RefusalError("the board already matches the game")
    follower.due.waive_ballot(line)
    follower.timekeeper.waive_ballot(sheet, order.t)
    if as_recorded:
        return [*sheet.make_final(order.t), Accepted(order.t, position), *sheet.prompts(order.t)]
    step = Step(line, Act.SETUP, position, t=order.t, remark="Position accepted.")
    return follower.impose(step, order.t)


def _huff(follower: Follower, order: inputs.Huff) -> list[Event]:
    require_game(follower)
    squares = sorted(follower.huffable)
    if not squares:
        raise RefusalError("a huff needs classic laws, and a jump that has just been missed")
    if order.square not in squares and (order.square or len(squares) > 1):
        raise RefusalError(
            f"name a piece that should have jumped: {named(squares, follower.start.variant, 'or')}"
        )
    step = huff_step(follower.sheet.line, order.square or squares[0], order.t)
    return follower.impose(step, order.t)


def _correct_move(follower: Follower, order: inputs.CorrectMove) -> list[Event]:
    sheet = follower.sheet
    steps = list(sheet.line.answered().and_earlier())[::-1]
    moves = [step for step in steps if step.act is Act.MOVE]
    if not 1 <= order.ply <= len(moves) + 1:
        raise RefusalError(f"there is no ply {order.ply}; the game has {len(moves)}")
    wrong = moves[order.ply - 1] if order.ply <= len(moves) else None
    line = wrong.parent if wrong and wrong.parent else steps[-1]
    move = _legal_move(line.position, order.move)
    line = move_step(line, move, wrong.t if wrong else order.t, AT_ONCE, False)
    for later in steps[wrong.depth + 1 :] if wrong else ():
        if later.act is not Act.MOVE or later.move not in line.position.legal_moves:
            break
        assert later.move
        line = replace(later, parent=line, position=line.position.play(later.move))
    sheet.final = min(sheet.final, order.ply - 1)  # So that it is called as a revision.
    if sheet.outcome and not steps[-1].position.legal_moves:
        sheet.outcome = None
    return follower.impose(line, order.t, corrected=order.ply) + sheet.make_final(order.t)


def _resign(follower: Follower, order: inputs.Resign) -> list[Event]:
    require_game(follower)
    calls = follower.settle_move(order.t)
    loser = order.side or follower.sheet.line.answered().position.turn
    return calls + follower.finish(order.t, Outcome(loser.opponent, "resignation"))


def _agree_draw(follower: Follower, order: inputs.AgreeDraw) -> list[Event]:
    require_game(follower)
    return follower.settle_move(order.t) + follower.finish(order.t, Outcome(None, "agreement"))


def _claim_draw(follower: Follower, order: inputs.ClaimDraw) -> list[Event]:
    require_game(follower)
    reason = draw_claim(recent_positions(follower.sheet.line.answered()))
    if reason is None:
        raise RefusalError("there is no repetition to claim, and too few moves without progress")
    return follower.finish(order.t, Outcome(None, reason))


def _declare_result(follower: Follower, order: inputs.DeclareResult) -> list[Event]:
    calls = follower.settle_move(order.t)
    return calls + follower.finish(order.t, Outcome(order.winner, "arbiter"))


def _adjust(follower: Follower, _: inputs.Adjust) -> list[Event]:
    follower.touches.adjust()
    return []


def _set_tags(follower: Follower, order: inputs.SetTags) -> list[Event]:
    follower.sheet.add_tags(order.tags)
    return []


def _adjust_clock(follower: Follower, order: inputs.AdjustClock) -> list[Event]:
    if follower.timekeeper.following:
        raise RefusalError("the physical clock keeps the time; set it there")
    if not follower.timekeeper.clock:
        raise RefusalError("this game has no clock")
    calls, outcome = [follower.timekeeper.adjust(order)], follower.sheet.outcome
    if outcome == (order.side.opponent, "time") and calls[0].ms:
        text = f"{follower.names[order.side]} has time again. To play on, reopen the game."
        return [*calls, Reminder(order.t, "reopen", (), text)]
    return [*calls]


def _expect(follower: Follower, order: inputs.Expect) -> list[Event]:
    line, move = follower.sheet.line.answered(), None
    if order.move:
        require_game(follower)
        move = _legal_move(line.position, order.move)
        if follower.due.departure(line) or follower.due.by_ballot(line) not in (None, move):
            raise RefusalError("the ballot has to be played first")
    follower.due.ask(line.position, move)
    return []


def _show(follower: Follower, order: inputs.Show) -> list[Event]:
    variant = follower.start.variant
    squares = {str(square): square for square in variant.board.squares} | variant.lettered
    words = order.squares.replace(",", " ").split()
    if strange := [word for word in words if word not in squares]:
        some = " ".join(map(variant.square_name, (11, 15)))
        raise RefusalError(f"{strange[0][:20]} is not a playing square; write it like SHOW {some}")
    follower.shown = frozenset(squares[word] for word in words)
    return []


def _say(_: Follower, order: inputs.Say) -> list[Event]:
    return [Said(order.t, order.text)]


ORDERS: dict[type[inputs.Input], Callable[[Follower, Any], list[Event]]] = {
    inputs.TakeBack: _take_back,
    inputs.Reopen: _reopen,
    inputs.Accept: _accept,
    inputs.Huff: _huff,
    inputs.CorrectMove: _correct_move,
    inputs.Resign: _resign,
    inputs.AgreeDraw: _agree_draw,
    inputs.ClaimDraw: _claim_draw,
    inputs.DeclareResult: _declare_result,
    inputs.Adjust: _adjust,
    inputs.SetTags: _set_tags,
    inputs.AdjustClock: _adjust_clock,
    inputs.Expect: _expect,
    inputs.Show: _show,
    inputs.Say: _say,
}
