"""What the habits share: carrying pieces about, and finding moments in a game."""

from collections.abc import Iterator
from math import dist

from crownhead.simulator.hands import Hands, Span
from crownhead.simulator.players import Players
from rules import Position, Side

BRISK: Span = (350, 1250)
UNHURRIED: Span = (900, 3000)
AFTERWARDS: Span = (4000, 25_000)


def moments(players: Players, count: int, plies: Span = (4, 10)) -> Iterator[None]:
    """Play a game, and stop this often on the way, with a move still to be made."""
    for _ in range(count):
        players.play(players.random.randint(*plies))
        if players.position.legal_moves:
            yield
    players.play(8)


def free_squares(hands: Hands, square: int, reach: float = 1.5) -> list[int]:
    board = hands.start.variant.board
    near = (s for s in board.squares if 0 < dist(board.cell(s), board.cell(square)) < reach)
    return [s for s in near if s not in hands.occupied]


def arrange(hands: Hands, goal: Position, pace: Span) -> None:
    """Make the board show a position, in no order."""
    hands.clear_victims()
    wanted = {square: side for side in Side for square in goal.pieces(side)}
    while True:
        strays = [s for s in sorted(hands.occupied) if wanted.get(s) is not hands.side_on(s)]
        gaps = [square for square in sorted(wanted) if square not in hands.occupied]
        if not strays and not gaps:
            return
        if strays and (not gaps or hands.chance(0.6)):
            stray = hands.random.choice(strays)
            hands.lift(stray, pace)
            if homes := [gap for gap in gaps if wanted[gap] is hands.side_on(stray)]:
                hands.place(hands.random.choice(homes), side=hands.side_on(stray))
        else:
            gap = hands.random.choice(gaps)
            hands.place(gap, pace, wanted[gap])


def first_game(players: Players, plies: Span = (12, 44)) -> None:
    players.play(players.random.randint(*plies))
    players.stop()
    players.hands.wait(AFTERWARDS)


def next_game(players: Players, pace: Span = BRISK) -> None:
    arrange(players.hands, players.hands.start, pace)
    players.begin()
    players.play(16)


def knock(hands: Hands, squares: list[int], displaced: float) -> list[tuple[int, int, Side]]:
    """Each piece goes off the board, or to the next square. The result is from where to where."""
    knocked: list[tuple[int, int, Side]] = []
    for square in squares:
        side, near = hands.side_on(square), free_squares(hands, square)
        near = [each for each in near if each not in squares]
        hands.lift(square, (20, 260))
        end = hands.random.choice(near) if near and hands.chance(displaced) else 0
        if end:
            hands.place(end, (25, 150), side)
        knocked.append((square, end, side))
    return knocked


def put_back(hands: Hands, knocked: list[tuple[int, int, Side]]) -> None:
    hands.wait((300, 2500))
    for square, end, side in hands.random.sample(knocked, len(knocked)):
        hands.wait((400, 2000))
        if end:
            hands.lift(end)
        hands.place(square, side=side)
