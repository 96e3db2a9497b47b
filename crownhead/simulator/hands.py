"""Seeded hands that move pieces on a reed board, with the habits of real players."""

import random
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from rules import Move, Position, Side

Span = tuple[int, int]
"""The shortest and longest time, in milliseconds."""


class SwitchEdge(NamedTuple):
    t: int
    square: int
    closed: bool


@dataclass(frozen=True)
class Style:
    """Paces, and the chance of each habit on a move that allows it."""

    think: Span = (4000, 9000)
    reach: Span = (400, 900)
    """Between one touch of the board and the next."""
    bounce: float = 0.5
    slide: float = 0
    flicker: float = 0
    adjust: float = 0
    any_order: float = 0
    """Victims come off before or during the jump, and its landings may go untouched."""
    overlap: float = 0
    """The reply begins before the victims are off."""
    forget: float = 0
    crown: float = 1
    late_crown: float = 0
    second_thoughts: float = 0
    miss_jump: float = 0
    takeback: float = 0
    spill: float = 0
    sweep: float = 0


TIDY = Style()
CLUB = Style(
    (2000, 12_000), (250, 900), slide=0.25, flicker=0.1, adjust=0.1, any_order=0.6, crown=0.8
)
BLITZ = replace(
    CLUB, think=(250, 1100), reach=(125, 300), flicker=0.15, overlap=0.4, late_crown=0.3
)
MESSY = replace(
    CLUB,
    think=(1500, 8000),
    slide=0.35,
    flicker=0.2,
    overlap=0.15,
    forget=0.1,
    late_crown=0.3,
    second_thoughts=0.07,
    miss_jump=0.05,
    takeback=0.05,
    spill=0.05,
    sweep=0.004,
)
STYLES = {"tidy": TIDY, "club": CLUB, "blitz": BLITZ, "messy": MESSY}

_BOTH_CLOSED: Span = (20, 95)
_FLICKER: Span = (18, 90)
_CLEAR_OF_OTHER_EDGES = 40


class Hands:
    """Each method adds to `edges`, and moves the time on."""

    def __init__(self, start: Position, style: Style = TIDY, seed: int = 0) -> None:
        self.start, self.style, self.random = start, style, random.Random(seed)
        self.t = 0
        self.occupied = set(start.occupied)
        self.edges: list[SwitchEdge] = []
        """Without bounce."""
        self.owners: list[Side] = []
        """For each edge, whose piece it was."""
        self.unfelt: set[SwitchEdge] = set()
        """The edges of pieces that stand off their switches. A camera still sees them."""
        self.commands: list[tuple[int, str]] = []
        self.ends_changed: list[int] = []
        self._askew: set[int] = set()
        self._last_on = {square: side for side in Side for square in start.pieces(side)}
        self._victims: list[int] = []
        self._to_crown: list[int] = []

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def wait(self, span: Span) -> None:
        self.t += self.random.randint(*span)

    def lift(self, square: int, after: Span | None = None) -> None:
        self.wait(after or self.style.reach)
        self.occupied.remove(square)
        self.edges.append(SwitchEdge(self.t, square, False))
        self.owners.append(self._last_on[square])
        if square in self._askew:
            self._askew.remove(square)
            self.unfelt.add(self.edges[-1])

    def place(self, square: int, after: Span | None = None, side: Side | None = None) -> None:
        """Without a `side`, the piece is like the last that stood there."""
        if square in self._victims:
            self.clear_victims()
        self.wait(after or self.style.reach)
        self.occupied.add(square)
        self.edges.append(SwitchEdge(self.t, square, True))
        self._last_on[square] = side or self._last_on.get(square, self.start.turn)
        self.owners.append(self._last_on[square])

    def side_on(self, square: int) -> Side:
        return self._last_on[square]

    def carry(self, start: int, end: int, after: Span | None = None) -> None:
        self.lift(start, after)
        self.place(end, side=self._last_on[start])

    def leave_askew(self, square: int) -> None:
        """The piece that was last put on this square has missed its switch."""
        self._askew.add(square)
        self.unfelt.add(next(edge for edge in reversed(self.edges) if edge.square == square))

    def change_ends(self) -> None:
        """A sensor that knows the sides numbers the board anew, when they stand the other way."""
        self.ends_changed.append(self.t + 1)
        self._last_on = {square: side.opponent for square, side in self._last_on.items()}

    def say(self, command: str) -> None:
        self.commands.append((self.t, command))

    def adjust(self, square: int) -> None:
        self.lift(square)
        self.place(square, (200, 1100))

    def step(self, start: int, end: int) -> None:
        side = self._last_on[start]
        if start not in self.occupied:  # It is already in the hand.
            self.place(end, side=side)
        elif self.chance(self.style.slide):
            passed = self.start.variant.board.between(start, end) or ()
            if not self.occupied.isdisjoint(passed):
                self.clear_victims()
            for here, there in pairwise([start, *passed, end]):
                self.place(there, None if here == start else _BOTH_CLOSED, side)
                self.lift(here, _BOTH_CLOSED)
        else:
            self.carry(start, end)

    def play(self, position: Position, move: Move) -> None:
        """Make a move. Its victims and its crown may be left until the reply."""
        left_over = set(self._victims)
        if move.victims:
            self._jump(move)
        else:
            self.step(move.start, move.end)
        if left_over.intersection(self._victims) or not self.chance(self.style.overlap):
            if self._victims and self.chance(self.style.forget):
                self.wait((3000, 9000))
            self.clear_victims()
        crowns, self._to_crown = self._to_crown, []
        if position.crowns(move) and self.chance(self.style.crown):
            (self._to_crown if self.chance(self.style.late_crown) else crowns).append(move.end)
        for square in crowns:
            if square in self.occupied and square not in self._victims:
                self.adjust(square)

    def _jump(self, move: Move) -> None:
        loose = self.chance(self.style.any_order)
        when = self.random.choice(["before", "during", "after"]) if loose else "after"
        touches = not loose or self.chance(0.5)
        side, victims = self._last_on[move.start], list(move.victims)
        if loose:
            self.random.shuffle(victims)
        while when == "before" and victims:
            self.lift(victims.pop())
        self.lift(move.start)
        for landing, victim in zip(move.path[1:], move.victims, strict=True):
            if when == "during":
                victims.remove(victim)
                self.lift(victim)
            if touches or victim == move.victims[-1]:
                self.place(landing, side=side)
            if touches and victim != move.victims[-1]:
                self.lift(landing)
        self._victims += victims

    def clear_victims(self) -> None:
        while self._victims:
            self.lift(self._victims.pop(0))

    def take_back(self, move: Move) -> None:
        self.clear_victims()
        if not move.victims:
            self.step(move.end, move.start)
            return
        self.lift(move.end)
        side = self._last_on[move.end]
        for square in self.random.sample([move.start, *move.victims], len(move.victims) + 1):
            self.place(square, side=side if square == move.start else side.opponent)

    def spill(self, count: int) -> None:
        """Knock pieces off, and put them back one by one."""
        self.clear_victims()
        squares = self.random.sample(sorted(self.occupied), min(count, len(self.occupied)))
        self.wait(self.style.reach)
        for square in squares:
            self.lift(square, (1, 60))
        for square in self.random.sample(squares, len(squares)):
            self.place(square, (800, 2500))

    def set_up_again(self) -> None:
        """Carry stray pieces home in no order, and bring back those that were taken."""
        self.clear_victims()
        homes = self.start.occupied
        strays, gaps = sorted(self.occupied - homes), sorted(homes - self.occupied)
        for square in self.random.sample(gaps, len(gaps)):
            if strays and (self.chance(0.7) or len(strays) >= len(homes - self.occupied)):
                self.lift(strays.pop(self.random.randrange(len(strays))))
            black = square in self.start.pieces(Side.BLACK)
            self.place(square, side=Side.BLACK if black else Side.WHITE)

    def raw_edges(self) -> list[SwitchEdge]:
        """What the switches report: the edges with their bounce, and flickers at any moment."""
        noise = random.Random(len(self.edges))
        raw = []
        felt = [edge for edge in self.edges if edge not in self.unfelt]
        for edge in sorted(felt + self._flickers(felt, noise)):
            t = edge.t
            for _ in range(noise.randint(1, 2) if noise.random() < self.style.bounce else 0):
                raw += [edge._replace(t=t), SwitchEdge(t + 1, edge.square, not edge.closed)]
                t += noise.randint(2, 4)
            raw.append(edge._replace(t=t))
        return sorted(raw, key=lambda edge: edge.t)

    def _flickers(self, felt: list[SwitchEdge], noise: random.Random) -> list[SwitchEdge]:
        flickers = []
        since = dict.fromkeys(self.start.occupied, 0)
        for t, square, closed in felt:
            if closed:
                since[square] = t
            else:
                del since[square]
            if since and noise.random() < self.style.flicker / 2:
                square, begin = noise.choice(sorted(since)), t + noise.randint(0, 600)
                flickers.append((square, begin, begin + noise.randint(*_FLICKER)))
        kept: list[SwitchEdge] = []
        for square, begin, end in flickers:
            near = range(begin - 700, end + _CLEAR_OF_OTHER_EDGES)
            if not any(e.square == square and e.t in near for e in self.edges + kept):
                kept += [SwitchEdge(begin, square, False), SwitchEdge(end, square, True)]
        return kept
