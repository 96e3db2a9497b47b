"""Two simulated players: they choose moves at random, and have second thoughts and accidents."""

from crownhead.simulator.hands import Hands, Span, Style
from rules import Move, Position


class Players:
    """They play one game after another at one board, and remember what they really played."""

    def __init__(self, style: Style, seed: int, start: Position | None = None) -> None:
        self.position = start or Position.start()
        self.hands = Hands(self.position, style, seed)
        self.random = self.hands.random
        self.played: list[tuple[Position, Move]] = []
        self.moved_at: list[int] = []
        """When the hands had done with each move that they made."""
        self.offences: list[range] = []
        """The times during which a real fault stood."""
        self._finished: list[list[Move]] = []
        self._over = False

    @property
    def moves(self) -> list[Move]:
        """The true game at the board: what has not been taken back."""
        return [move for _, move in self.played]

    @property
    def games(self) -> list[list[Move]]:
        """As the books number them, whichever end began."""
        moves = self.moves
        if self.played and self.played[0][0].turn is not self.hands.start.turn:
            turned = self.position.variant.board.turned
            moves = [Move(*(tuple(map(turned, part)) for part in move)) for move in moves]
        return self._finished + ([moves] if moves and not self._over else [])

    def choose(self) -> Move:
        return self.random.choice(self.position.legal_moves)

    def made(self, move: Move) -> None:
        self.moved_at.append(self.hands.t)
        self.played.append((self.position, move))
        self.position = self.position.play(move)

    def move(self, move: Move) -> None:
        self.hands.play(self.position, move)
        self.made(move)

    def take_back(self) -> None:
        self.position, move = self.played.pop()
        self.hands.take_back(move)

    def play(self, plies: int) -> None:
        """This many plies more, unless the game ends first."""
        hands, goal = self.hands, len(self.played) + plies
        while self.position.legal_moves and len(self.played) < goal:
            hands.wait(hands.style.think)
            if self.played and hands.chance(hands.style.takeback):
                for _ in range(min(len(self.played), self.random.choice([1, 1, 1, 2, 2, 3, 8]))):
                    self.take_back()
                    hands.wait((300, 3000))
            self._fidget()
            move = self.choose()
            if hands.chance(hands.style.second_thoughts):
                _think_again(hands, self.position, move)
            self.move(move)
        hands.clear_victims()

    def stop(self) -> None:
        """The game is over. Whatever is moved from now on is no part of it."""
        self._finished, self._over = self.games, True

    def begin(self, *, far_end: bool = False) -> None:
        """The next game, which the hands may not have finished setting up."""
        start = self.hands.start
        self.stop()
        self.position = start.with_turn(start.turn.opponent) if far_end else start
        self.played, self._over = [], False

    def _fidget(self) -> None:
        hands, style, position = self.hands, self.hands.style, self.position
        if hands.chance(style.adjust):
            hands.adjust(hands.random.choice(sorted(position.occupied & hands.occupied)))
        if hands.chance(style.spill):
            hands.spill(hands.random.randint(2, 5))
        if hands.chance(style.sweep):
            hands.spill(len(position.occupied))
        if position.must_jump and hands.chance(style.miss_jump):
            free = position._replace(variant=position.variant.casual)
            if steps := [move for move in free.legal_moves if not move.victims]:
                since = hands.t
                _try(hands, hands.random.choice(steps), (1000, 5000))
                self.offences.append(range(since, hands.t + 1))


def simulate_game(
    style: Style, seed: int, start: Position | None = None, plies: int = 110
) -> Players:
    players = Players(style, seed, start)
    players.play(plies)
    return players


def _think_again(hands: Hands, position: Position, meant: Move) -> None:
    """Try another move first, and put it back or go straight on to the right square."""
    tried = hands.random.choice(position.legal_moves)
    if tried.victims:
        return
    if tried.start == meant.start and tried != meant and hands.chance(0.5):
        hands.clear_victims()
        hands.lift(tried.start)
        hands.place(tried.end, side=position.turn)
        hands.lift(tried.end)
    else:
        _try(hands, tried, (0, 3000))


def _try(hands: Hands, move: Move, pause: Span) -> None:
    hands.clear_victims()
    hands.step(move.start, move.end)
    hands.wait(pause)
    hands.take_back(move)
    hands.wait((200, 2000))
