"""A move, and the error for one that cannot be played."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from rules.board import Board, Side


class IllegalMoveError(ValueError):
    """The message names the move and the reason."""


class AmbiguousMoveError(IllegalMoveError):
    """The squares given fit several captures that take different pieces."""


class Move(NamedTuple):
    path: tuple[int, ...]
    """The start square and every landing square."""
    victims: tuple[int, ...] = ()
    """The squares jumped, in order."""

    @property
    def start(self) -> int:
        return self.path[0]

    @property
    def end(self) -> int:
        return self.path[-1]

    def beginnings(self) -> list[Move]:
        """This jump broken off at each landing square before the last."""
        return [
            Move(self.path[: hops + 1], self.victims[:hops]) for hops in range(1, len(self.victims))
        ]

    def goes_by(self, squares: Sequence[int], board: Board) -> bool:
        """Whether it has these ends, and may land on the squares between them, in this order.

        Between two victims on one diagonal, a flying king may land on any square.
        """
        if (self.start, self.end) != (squares[0], squares[-1]):
            return False
        landings = (
            board.between(victim, following) or (landing,)
            for landing, victim, following in zip(
                self.path[1:], self.victims, self.victims[1:], strict=False
            )
        )
        return all(any(square in each for each in landings) for square in squares[1:-1])

    def __str__(self) -> str:
        return ("x" if self.victims else "-").join(map(str, self.path))

    def __repr__(self) -> str:
        return f"Move('{self}')"


class Illegality(NamedTuple):
    """The facts of why a move is not legal."""

    kind: str
    side: Side
    """To move."""
    square: int
    target: int
    moves: tuple[Move, ...] = ()
    """What has to be played instead."""
