"""The words of a ruling: what is wrong, how to put it right, and the law behind it."""

from rules.notation import either
from rules.referee.events import FaultKind
from rules.referee.hands.line import Act, Step
from rules.referee.hands.offences import goes_on_from
from rules.referee.wording import Names, named

_PUT_BACK = "Put the piece on {end} back on {start}"
_RULINGS = {
    FaultKind.MISSED_JUMP: "{who} has missed a jump. " + _PUT_BACK + ", and play {jumps}.",
    FaultKind.UNFINISHED_JUMP: "{who} has stopped on {end}. Go on and finish the jump: {onward}.",
    FaultKind.WRONG_SQUARE: "{who} cannot move from {start} to {end}. " + _PUT_BACK + "{victims}.",
    FaultKind.BACKWARD: "{who} has moved a man backward. " + _PUT_BACK + "{victims}.",
    FaultKind.THROUGH_KING_ROW: (
        "{who} has jumped on through the king row. " + _PUT_BACK + "{victims}."
    ),
    FaultKind.WRONG_CAPTURE: "{who} may not make that capture: {why}. " + _PUT_BACK + "{victims}.",
    FaultKind.OUT_OF_TURN: "{who} has moved out of turn. " + _PUT_BACK + "{victims}.",
    FaultKind.OWN_PIECE_REMOVED: (
        "{who} has jumped a piece of the same side. " + _PUT_BACK + "{victims}."
    ),
}
_REMOVALS = {
    FaultKind.WRONG_CAPTURE: "{who} has taken a piece that was not jumped. Put it back on {at}.",
    FaultKind.OWN_PIECE_REMOVED: (
        "{who} has taken off a piece of the same side. Put it back on {at}."
    ),
    FaultKind.WRONG_SQUARE: "{who} has put a piece on the wrong colour. Put it back on {at}.",
}
LAWS = {
    FaultKind.MISSED_JUMP: "When you can jump, you must.",
    FaultKind.UNFINISHED_JUMP: "A piece that has jumped must go on for as long as it can jump.",
    FaultKind.WRONG_SQUARE: "Pieces move along the diagonals, and jump only the opponent's.",
    FaultKind.BACKWARD: "Only a king may move backward.",
    FaultKind.WRONG_CAPTURE: "Only pieces that are lawfully jumped come off the board.",
    FaultKind.OWN_PIECE_REMOVED: "You can jump and take only your opponent's pieces.",
    FaultKind.THROUGH_KING_ROW: "A man that reaches the far row is crowned, and stops there.",
    FaultKind.OUT_OF_TURN: "The players move in turn, one move each.",
    FaultKind.WRONG_BALLOT: "The opening was drawn by ballot, and both players must keep to it.",
    FaultKind.TOUCH_MOVE: 'A piece that you touch must be played, unless you first say "I adjust".',
}


def ruling(fault: Step, names: Names) -> str:
    assert fault.fault
    assert fault.side
    who, move, before = names[fault.side], fault.move, fault.before
    variant, jumps = before.variant, before.legal_moves
    if move is None:
        return _REMOVALS[fault.fault].format(who=who, at=named(fault.removed, variant))
    taken = move.victims and f", and replace what was taken from {named(move.victims, variant)}"
    return _RULINGS[fault.fault].format(
        who=who,
        start=variant.square_name(move.start),
        end=variant.square_name(move.end),
        jumps=either(jumps, variant),
        onward=either((jump for jump in jumps if goes_on_from(jump, move)), variant),
        victims=taken or "",
        why=before.why_not(move.path) if fault.fault is FaultKind.WRONG_CAPTURE else "",
    )


def remark(step: Step) -> str:
    """What the record says of a step that is not a legal move."""
    side, variant = str(step.side).title(), step.position.variant
    if step.act is Act.HUFF:
        return f"{side} huffs {named(step.removed, variant)}."
    if step.act is Act.BREAK:
        return "A break in the record: the moves that led to this position are not known."
    if step.act is Act.SETUP:
        return step.remark
    deed = (
        f"takes off {named(step.removed, variant)}"
        if not step.move
        else f"plays {variant.move_text(step.move)}"
    )
    return f"{side} {deed} ({str(step.fault).replace('_', ' ')})."


def break_notice(step: Step) -> str:
    return (
        f"The record has a break {_where(step)}: the moves there could not be worked out. "
        "It goes on from the board as it stood."
    )


def lost_notice(step: Step) -> str:
    return f"The game was lost {_where(step)}: play went on, and could not be followed."


def _where(line: Step) -> str:
    moves = [step.move for step in line.and_earlier() if step.act is Act.MOVE and step.move]
    if not moves:
        return "before its first move"
    return f"after ply {len(moves)} ({line.position.variant.move_text(moves[0])})"
