"""Accidents in the course of a game."""

from math import dist

from crownhead.simulator.habits.handling import (
    BRISK,
    arrange,
    free_squares,
    knock,
    moments,
    put_back,
)
from crownhead.simulator.players import Players


def _near_one_another(players: Players, count: int) -> list[int]:
    cell, pieces = players.position.variant.board.cell, sorted(players.hands.occupied)
    middle = cell(players.random.choice(pieces))
    squares = sorted(pieces, key=lambda square: dist(cell(square), middle))[:count]
    return players.random.sample(squares, len(squares))


def sleeve(players: Players) -> None:
    """A sleeve knocks several pieces, half of them onto the next square."""
    for _ in moments(players, 3, (2, 8)):
        players.hands.wait((1200, 4500))
        squares = _near_one_another(players, players.random.randint(3, 6))
        put_back(players.hands, knock(players.hands, squares, 0.5))


def sleeve_with_move(players: Players) -> None:
    """The arm that has just moved knocks pieces on its way back."""
    for _ in moments(players, 3, (2, 8)):
        squares = _near_one_another(players, players.random.randint(2, 4))
        put_back(players.hands, knock(players.hands, squares, 0.5))


def king_ending_spills(players: Players) -> None:
    """Kings may step anywhere, so a knocked one looks as if it had been played."""
    players.play(45)
    for _ in moments(players, 4, (15, 25)):
        players.hands.wait((1200, 4500))
        pieces = sorted(players.hands.occupied)
        squares = players.random.sample(pieces, min(len(pieces), players.random.randint(2, 4)))
        put_back(players.hands, knock(players.hands, squares, 0.7))


def board_upset(players: Players) -> None:
    """Most pieces are scattered, and the position is rebuilt from memory."""
    for _ in moments(players, 1, (4, 30)):
        pieces = sorted(players.hands.occupied)
        players.hands.wait(players.hands.style.think)
        knock(players.hands, players.random.sample(pieces, len(pieces) * 3 // 4), 0.4)
        players.hands.wait((3000, 20_000))
        arrange(players.hands, players.position, (600, 4000))


def lands_off_centre(players: Players) -> None:
    """A piece lands off its switch, until it moves, is taken or is centred some plies on."""
    hands = players.hands
    for _ in moments(players, 3, (1, 5)):
        hands.wait(hands.style.think)
        move = players.choose()
        hands.carry(move.start, move.end)
        hands.leave_askew(move.end)
        for victim in move.victims:
            hands.lift(victim)
        players.made(move)
        players.play(players.random.randint(3, 8))
        if move.end in hands.occupied:
            hands.wait(BRISK)
            hands.adjust(move.end)


def piece_dropped(players: Players) -> None:
    """The piece slips from the fingers, rolls over a few squares, and is picked up again."""
    hands = players.hands
    for _ in moments(players, 4, (2, 8)):
        move = players.choose()
        square, side = move.start, players.position.turn
        hands.lift(square, hands.style.think)
        for last in [False] * players.random.randint(0, 2) + [True]:
            if near := free_squares(hands, square):
                square = players.random.choice(near)
                hands.place(square, (60, 300), side)
                hands.lift(square, (700, 1900) if last else (30, 90))
        hands.place(move.end, side=side)
        for victim in move.victims:
            hands.lift(victim)
        players.made(move)
