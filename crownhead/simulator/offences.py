"""Real faults in the middle of a game, which the referee must still call."""

from collections.abc import Callable, Iterator
from math import dist
from typing import NamedTuple

from crownhead.simulator.hands import CLUB, Span
from crownhead.simulator.players import Players
from rules import Move, Position, Side
from rules.referee import FaultKind


class Offence(NamedTuple):
    players: Players
    side: Side
    t: int
    """When the hands had done."""


def _carries(position: Position, side: Side, way: float) -> Iterator[Move]:
    board = position.variant.board
    for start in sorted(position.pieces(side)):
        for end in sorted(set(board.squares) - position.occupied):
            if abs(dist(board.cell(start), board.cell(end)) - way) < 0.1:
                yield Move((start, end))


def _ahead(position: Position, move: Move) -> bool:
    board, piece = position.variant.board, position.piece_at(move.start)
    assert piece
    down = board.cell(move.end)[0] - board.cell(move.start)[0]
    return piece.king or (down if piece.side is Side.BLACK else -down) >= 0


def _steps(position: Position, side: Side, *, ahead: bool = True) -> list[Move]:
    return [move for move in _carries(position, side, 1.41) if _ahead(position, move) == ahead]


_DEEDS: dict[FaultKind, Callable[[Position], list[Move]]] = {
    FaultKind.MISSED_JUMP: lambda p: _steps(p, p.turn) if p.must_jump else [],
    FaultKind.UNFINISHED_JUMP: lambda p: [
        part for move in p.legal_moves for part in move.beginnings()
    ],
    FaultKind.BACKWARD: lambda p: _steps(p, p.turn, ahead=False),
    FaultKind.WRONG_SQUARE: lambda p: [m for m in _carries(p, p.turn, 2) if _ahead(p, m)],
    FaultKind.OUT_OF_TURN: lambda p: _steps(p, p.turn.opponent),
}
KINDS = tuple(_DEEDS)


def simulate_offence(kind: FaultKind, seed: int, stands: Span, *, answered: bool) -> Offence | None:
    """The fault `stands` for a while, and is answered or put right. None if it cannot be made."""
    players = Players(CLUB, seed)
    hands, deeds = players.hands, list[Move]()
    players.play(players.random.randint(2, 30))
    while not deeds and len(players.played) < 80:
        players.play(1)
        if not players.position.legal_moves:
            return None
        position, last = players.position, players.played[-1][1]
        # Moving the last piece again is a takeback, and a deed that ends the game has no answer.
        deeds = [deed for deed in _DEEDS[kind](position) if deed.start != last.end]
        deeds = [deed for deed in deeds if position.play_unchecked(deed).legal_moves]
    if not deeds:
        return None
    deed = players.random.choice(deeds)
    hands.carry(deed.start, deed.end, hands.style.think)
    for victim in deed.victims:
        hands.lift(victim)
    offence = Offence(players, hands.side_on(deed.end), hands.t)
    hands.wait(stands)
    if answered:
        players.position = players.position.play_unchecked(deed)
    else:
        hands.take_back(deed)
        hands.wait(hands.style.think)
    if players.position.legal_moves:
        players.move(players.choose())
    players.play(10)
    return offence
