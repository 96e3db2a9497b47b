"""Ways of making a move."""

from crownhead.simulator.habits.handling import BRISK, UNHURRIED, arrange, free_squares, moments
from crownhead.simulator.players import Players


def both_hands(players: Players) -> None:
    """The reply's piece is up before the move has landed, and may land first."""
    hands = players.hands
    for _ in moments(players, 8, (0, 3)):
        move = players.choose()
        replies = players.position.play(move).legal_moves
        reply = players.random.choice(replies) if replies else move
        if {*move.path, *move.victims} & {*reply.path, *reply.victims}:
            continue
        hands.lift(move.start, hands.style.think)
        hands.lift(reply.start, (100, 400))
        for each in players.random.sample([move, reply], 2):
            hands.place(each.end, (40, 220), hands.side_on(each.start))
        for victim in (*move.victims, *reply.victims):
            hands.lift(victim)
        players.made(move)
        players.made(reply)


def piece_in_air(players: Players) -> None:
    """Long thought with the piece in the air; sometimes it goes back, and another is played."""
    hands = players.hands
    for _ in moments(players, 8, (0, 4)):
        move = players.choose()
        hands.lift(move.start, (1400, 4000))
        hands.wait((10_000, 30_000))
        if move.victims or hands.chance(0.4):
            hands.place(move.start)
        else:
            players.move(move)


def crown_borrowed(players: Players) -> None:
    """The crown waits on a square near the new king, and is then stacked on him."""
    hands = players.hands
    while players.position.legal_moves and len(players.played) < 70:
        players.play(1)
        before, move = players.played[-1]
        if before.crowns(move) and (near := free_squares(hands, move.end, 4.5)):
            square = players.random.choice(near)
            hands.place(square, (600, 1800), before.turn)
            hands.lift(move.end)
            hands.lift(square, (300, 3000))
            hands.place(move.end)


def king_set_aside(players: Players) -> None:
    """The new king waits on a square near by while a crown is found."""
    hands = players.hands
    while players.position.legal_moves and len(players.played) < 70:
        players.play(1)
        before, move = players.played[-1]
        if before.crowns(move) and (near := free_squares(hands, move.end, 2.5)):
            square = players.random.choice(near)
            hands.carry(move.end, square)
            hands.carry(square, move.end, (500, 4000))


def piece_parked(players: Players) -> None:
    """The piece is put down anywhere for a moment, on its way."""
    hands = players.hands
    for _ in moments(players, 5, (2, 6)):
        move = players.choose()
        spots = [s for s in free_squares(hands, move.start, 6) if s not in move.path]
        if spots and move.start != move.end:
            square = players.random.choice(spots)
            hands.carry(move.start, square, hands.style.think)
            hands.carry(square, move.end, (300, 1900))
            for victim in move.victims:
                hands.lift(victim)
            players.made(move)


def victim_parked(players: Players) -> None:
    """A captured piece stands on an empty square, perhaps while play goes on."""
    hands = players.hands
    while players.position.legal_moves and len(players.played) < 40:
        players.play(1)
        before, move = players.played[-1]
        if move.victims and hands.chance(0.4) and players.position.legal_moves:
            reply = players.choose()
            spots = [s for s in free_squares(hands, move.end, 6) if s not in reply.path]
            square = players.random.choice([s for s in spots if s not in move.victims] or spots)
            hands.place(square, side=before.turn.opponent)
            hands.wait(hands.style.think)
            if hands.chance(0.5):
                players.move(reply)
            hands.lift(square, UNHURRIED)


def jump_traced(players: Players) -> None:
    """The piece is tapped on squares that it might go to, and put back."""
    hands = players.hands
    for _ in moments(players, 5, (2, 6)):
        square = start = players.choose().start
        side = hands.side_on(start)
        hands.lift(start, hands.style.think)
        for _ in range(players.random.randint(1, 3)):
            if near := [s for s in free_squares(hands, square, 3) if s != start]:
                square = players.random.choice(near)
                hands.place(square, side=side)
                hands.lift(square, (100, 700))
        hands.place(start, side=side)


def straightened(players: Players) -> None:
    """Many pieces are centred, two at a time."""
    hands = players.hands
    for _ in moments(players, 3):
        squares = players.random.sample(sorted(hands.occupied), min(len(hands.occupied), 10))
        hands.wait(hands.style.think)
        for pair in zip(squares[::2], squares[1::2], strict=False):
            for square in pair:
                hands.lift(square, (20, 400))
            for square in pair:
                hands.place(square, (120, 400))


def long_takeback(players: Players) -> None:
    """Four to ten plies are undone in no order, and play goes on at once."""
    players.play(players.random.randint(13, 24))
    players.hands.wait(players.hands.style.think)
    back = min(players.random.randint(4, 10), len(players.played) - 2)
    players.position = players.played[-back][0]
    del players.played[-back:]
    arrange(players.hands, players.position, (600, 2000))
    players.hands.wait((300, 1200))
    players.move(players.choose())
    players.play(15)


def shown_again(players: Players) -> None:
    """An earlier position is set up to make a point, and then the present one again."""
    for _ in moments(players, 2, (8, 14)):
        players.hands.wait(players.hands.style.think)
        arrange(players.hands, players.played[-players.random.randint(2, 6)][0], BRISK)
        players.hands.wait((3000, 15_000))
        arrange(players.hands, players.position, BRISK)
