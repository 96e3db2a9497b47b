"""An evening at a club, with its children and its spectators."""

from math import dist

from crownhead.simulator.habits.handling import (
    AFTERWARDS,
    BRISK,
    UNHURRIED,
    arrange,
    first_game,
    free_squares,
    moments,
    next_game,
    put_back,
)
from crownhead.simulator.players import Players
from rules import Move, Position, Side


def _only_way(position: Position, line: list[Move]) -> bool:
    """No other line as long leaves the same squares occupied."""
    goal, outcomes = position, [position]
    for move in line:
        goal = goal.play(move)
        outcomes = [each.play(other) for each in outcomes for other in each.legal_moves]
    return sum(each.occupied == goal.occupied for each in outcomes) == 1


def _play_again(players: Players) -> None:
    players.hands.wait(AFTERWARDS)
    next_game(players)


def exchange_in_short(players: Players) -> None:
    """A man that would be taken straight back never lands: he goes off with his victims."""
    hands = players.hands
    while players.position.legal_moves and len(players.played) < 40:
        hands.wait(hands.style.think)
        move = players.choose()
        replies = players.position.play(move).legal_moves
        line = [move, *replies]
        traded = move.victims and len(replies) == 1 and move.end in replies[0].victims
        if not traded or not _only_way(players.position, line):
            players.move(move)
            continue
        hands.clear_victims()
        for square in (move.start, *move.victims):
            hands.lift(square)
        hands.carry(replies[0].start, replies[0].end, BRISK)
        for square in replies[0].victims:
            if square != move.end:
                hands.lift(square)
        for each in line:
            players.made(each)


def victim_struck(players: Players) -> None:
    """A child's piece knocks each victim off his square, and touches down there on its way."""
    hands = players.hands
    while players.position.legal_moves and len(players.played) < 40:
        hands.wait(hands.style.think)
        move, side = players.choose(), players.position.turn
        if not move.victims:
            players.move(move)
            continue
        hands.lift(move.start)
        for victim, landing in zip(move.victims, move.path[1:], strict=True):
            hands.lift(victim, (250, 600))
            hands.place(victim, (30, 120), side)
            hands.lift(victim, (100, 400))
            hands.place(landing, (200, 500), side)
            if victim != move.victims[-1]:
                hands.lift(landing, (100, 400))
        players.made(move)


def kibitzer_shows_a_line(players: Players) -> None:
    """A spectator rattles off some moves for both sides, and then restores the position."""
    hands = players.hands
    for _ in moments(players, 2, (6, 12)):
        hands.wait(hands.style.think)
        position = players.position
        for _ in range(players.random.randint(3, 6)):
            if position.legal_moves:
                move = players.random.choice(position.legal_moves)
                hands.wait((200, 1200))
                hands.play(position, move)
                position = position.play(move)
        hands.wait((2000, 8000))
        arrange(hands, players.position, BRISK)


def table_thumped(players: Players) -> None:
    """Most pieces hop at once. A few come down off their switches, and are soon centred."""
    hands = players.hands
    for _ in moments(players, 3):
        hands.wait((500, 6000))
        pieces = sorted(hands.occupied)
        hopped = players.random.sample(pieces, len(pieces) * 3 // 4)
        for square in hopped:
            hands.lift(square, (1, 4))
        hands.wait((60, 200))
        for square in players.random.sample(hopped, len(hopped)):
            hands.place(square, (1, 15))
        askew = hopped[: players.random.randint(1, 4)]
        for square in askew:
            hands.leave_askew(square)
        hands.wait((1500, 8000))
        for square in askew:
            hands.adjust(square)


def tea_mopped_up(players: Players) -> None:
    """The pieces in a puddle wait on dry squares, or in the hand, while it is wiped."""
    hands, board = players.hands, players.position.variant.board
    for _ in moments(players, 1, (6, 26)):
        middle = board.cell(players.random.choice(sorted(hands.occupied)))
        wet = {square for square in board.squares if dist(board.cell(square), middle) < 2.5}
        hands.wait(hands.style.think)
        moved = []
        for square in sorted(wet & hands.occupied):
            side, dry = hands.side_on(square), set(free_squares(hands, square, 4.5)) - wet
            end = players.random.choice(sorted(dry)) if dry and hands.chance(0.6) else 0
            hands.lift(square)
            if end:
                hands.place(end, side=side)
            moved.append((square, end, side))
        hands.wait((20_000, 90_000))
        put_back(hands, moved)


def toddler_takes_a_man(players: Players) -> None:
    """A man is carried off, and play goes on round his square until he is got back."""
    hands = players.hands
    for _ in moments(players, 2):
        square = players.random.choice(sorted(hands.occupied))
        side = hands.side_on(square)
        hands.lift(square, UNHURRIED)
        for _ in range(players.random.randint(2, 6)):
            move = players.choose() if players.position.legal_moves else None
            if move is None or square in (*move.path, *move.victims):
                break
            hands.wait(hands.style.think)
            players.move(move)
        hands.place(square, (3000, 15_000), side)


def adjourned(players: Players) -> None:
    """The pieces are boxed for supper, and the position is set up again from a diagram."""
    hands = players.hands
    for _ in moments(players, 1, (12, 30)):
        hands.wait((20_000, 60_000))
        for square in players.random.sample(sorted(hands.occupied), len(hands.occupied)):
            hands.lift(square, (150, 900))
        hands.wait((600_000, 1_200_000))
        for side in Side:
            for square in sorted(players.position.pieces(side)):
                hands.place(square, UNHURRIED, side)


def colours_drawn(players: Players) -> None:
    """A man of each colour is hidden in a fist. They may go back crossed, and be changed over."""
    hands = players.hands
    taken = {side: players.random.choice(sorted(hands.start.pieces(side))) for side in Side}
    hands.wait(UNHURRIED)
    for crossed in [True] * hands.chance(0.5) + [False]:
        for square in taken.values():
            hands.lift(square, (100, 900))
        hands.wait((1000, 10_000))
        for side, square in taken.items():
            hands.place(square, BRISK, side.opponent if crossed else side)
        hands.wait(UNHURRIED)
    players.play(20)


def ballot_set_up(players: Players) -> None:
    """The three moves drawn from the pack are not played: their position is set from the card."""
    line: list[Move] = []
    while not line or not _only_way(players.position, line):
        line, position = [], players.position
        for _ in range(3):
            line.append(players.random.choice(position.legal_moves))
            position = position.play(line[-1])
    players.hands.wait(AFTERWARDS)
    arrange(players.hands, position, BRISK)
    for move in line:
        players.made(move)
    players.play(20)


def fox_and_geese(players: Players) -> None:
    """Between games, children play four men against one, who may go backwards."""
    hands, start = players.hands, players.hands.start
    board = start.variant.board
    first_game(players, (16, 40))
    geese = board.squares_in(board.king_row[Side.WHITE])
    fox = players.random.choice(board.squares_in(board.king_row[Side.BLACK]))
    arrange(hands, start.without(sorted(start.occupied - {*geese, fox})), BRISK)
    for side in [Side.WHITE, Side.BLACK] * players.random.randint(6, 12):
        steps = [
            (here, there)
            for here in sorted(hands.occupied)
            for there in free_squares(hands, here)
            if hands.side_on(here) is side and (side is Side.WHITE or there > here)
        ]
        if not steps:
            break
        hands.wait((1000, 5000))
        hands.step(*players.random.choice(steps))
    _play_again(players)


def score_sheet_checked(players: Players) -> None:
    """The game just ended is run through quickly from the start, to check what was written."""
    hands = players.hands
    first_game(players, (16, 40))
    arrange(hands, hands.start, BRISK)
    for position, move in players.played:
        hands.wait((400, 1800))
        hands.play(position, move)
    _play_again(players)


def victory_lap(players: Players) -> None:
    """The winner hops the piece that moved last round the board, and bowls the others off."""
    hands = players.hands
    players.play(150)
    square = players.played[-1][1].end
    if players.position.legal_moves:
        hands.wait(UNHURRIED)
        hands.say("resign")
    players.stop()
    hands.wait(UNHURRIED)
    for _ in range(players.random.randint(5, 12)):
        if near := free_squares(hands, square, 3):
            here, square = square, players.random.choice(near)
            hands.carry(here, square, (120, 500))
        if (others := sorted(hands.occupied - {square})) and hands.chance(0.3):
            hands.lift(players.random.choice(others), (30, 200))
    _play_again(players)
