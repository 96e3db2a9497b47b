"""How a game ends, and how the next begins."""

from crownhead.simulator.habits.handling import (
    AFTERWARDS,
    BRISK,
    UNHURRIED,
    arrange,
    first_game,
    free_squares,
    next_game,
)
from crownhead.simulator.players import Players
from rules import Position, Side


def _open_eagerly(players: Players) -> None:
    hands, start = players.hands, players.hands.start
    second = sorted(start.pieces(start.turn.opponent) - hands.occupied)
    late = players.random.sample(second, min(len(second), players.random.randint(1, 3)))
    arrange(hands, start.without(late), BRISK)
    players.begin()
    players.move(players.choose())
    for square in late:
        hands.place(square, BRISK, start.turn.opponent)
    players.play(16)


def eager_opening(players: Players) -> None:
    """The first move is made while the other side's last men are being put down."""
    first_game(players)
    _open_eagerly(players)


def eager_after_resigning(players: Players) -> None:
    first_game(players)
    players.hands.say("resign")
    _open_eagerly(players)


def hasty_set_up(players: Players) -> None:
    """A man of the back row is missing for the first few plies."""
    hands, start = players.hands, players.hands.start
    first_game(players)
    side = players.random.choice(list(Side))
    board = start.variant.board
    square = players.random.choice(board.squares_in(board.king_row[side.opponent]))
    arrange(hands, start.without([square]), BRISK)
    players.begin()
    players.play(players.random.randint(2, 4))
    hands.place(square, BRISK, side)
    players.play(14)


def pushed_home(players: Players) -> None:
    """Resignation by putting the pieces home, one by one."""
    first_game(players)
    next_game(players, UNHURRIED)


def set_up_slowly(players: Players) -> None:
    """The pieces go home now and then, in the course of a talk."""
    first_game(players)
    next_game(players, (1000, 9000))


def swept(players: Players) -> None:
    """Resignation by sweeping the pieces off, across the board."""
    hands = players.hands
    first_game(players)
    for square in players.random.sample(sorted(hands.occupied), len(hands.occupied)):
        hands.lift(square, (10, 160))
        if (near := free_squares(hands, square)) and hands.chance(0.4):
            passed = players.random.choice(near)
            hands.place(passed, (30, 100), hands.side_on(square))
            hands.lift(passed, (25, 100))
    hands.wait(AFTERWARDS)
    next_game(players)


def packed_away(players: Players) -> None:
    """The pieces go into their box, and the recording ends."""
    hands = players.hands
    first_game(players)
    for square in players.random.sample(sorted(hands.occupied), len(hands.occupied)):
        hands.lift(square, (100, 1500))


def turned_round(players: Players) -> None:
    """The colours change ends, so the far end starts."""
    hands, start = players.hands, players.hands.start
    first_game(players)
    arrange(hands, Position(start.variant, start.turn, start.white, start.black), BRISK)
    hands.change_ends()
    players.begin(far_end=True)
    players.play(16)


def false_start(players: Players) -> None:
    """A game is given up after a few moves, and another is begun."""
    players.play(players.random.randint(5, 9))
    players.hands.wait(AFTERWARDS)
    next_game(players)


def _try_other_lines(players: Players, *, in_order: bool) -> None:
    game = [*players.played]
    for _ in range(2):
        back = min(players.random.randint(2, 8), len(game) - 1)
        if in_order:
            while len(players.played) > len(game) - back:
                players.take_back()
                players.hands.wait((300, 2500))
        else:
            players.position, players.played = game[-back][0], game[:-back]
            arrange(players.hands, players.position, (400, 2000))
        players.play(players.random.randint(2, 6))
        players.hands.wait(players.hands.style.think)


def post_mortem(players: Players) -> None:
    """After a spoken resignation, two other lines are tried."""
    first_game(players)
    _try_other_lines(players, in_order=False)
    next_game(players)


def post_mortem_move_by_move(players: Players) -> None:
    """The moves are taken back in order, and the pieces are left as the analysis ends."""
    first_game(players)
    _try_other_lines(players, in_order=True)


def post_mortem_loosely(players: Players) -> None:
    """In analysis nobody keeps to the turn, or to the diagonals."""
    hands = players.hands
    first_game(players)
    arrange(hands, players.played[-players.random.randint(3, 8)][0], (400, 2000))
    for _ in range(6):
        square = players.random.choice(sorted(hands.occupied))
        if near := free_squares(hands, square, 2.5):
            hands.carry(square, players.random.choice(near), (1000, 7000))
    hands.wait(AFTERWARDS)
    next_game(players)
