"""Working out the position on the board when no line of play leads to it."""

from math import dist

from rules.board import Side
from rules.position import Piece, Position
from rules.referee.hands.explanation import Explanation
from rules.referee.hands.sight import Sight


def as_it_stands(called: Explanation, sight: Sight, *, guess: bool = False) -> Position | None:
    """Each new piece is taken for the nearest missing one.

    If its side is still unknown the result is None, or with `guess` its end of the board decides.
    """
    board, before = sight.board, called.step.position
    lost = {s: piece for s in board.squares_in(called.missing) if (piece := before.piece_at(s))}
    position, movers = before.without(lost), set()
    for square in board.squares_in(called.extra):
        bit = board.bit[square]
        side = next((side for side in Side if bit & sight.of(side)), None)
        homes = [home for home, piece in lost.items() if side in (None, piece.side)]
        if homes:
            home = min((dist(board.cell(s), board.cell(square)), s) for s in homes)[1]
            piece, down = lost.pop(home), board.cell(square)[0] - board.cell(home)[0]
            if guess and (down < 0 if piece.side is Side.BLACK else down > 0):
                piece = piece._replace(king=sight.leapt or piece.king)  # Only kings go back.
            movers.add(piece.side)
        elif side:
            piece = Piece(side)
        elif guess:
            piece = Piece(Side.BLACK if 2 * board.cell(square)[0] < board.size else Side.WHITE)
        else:
            return None
        king = piece.king or bool(bit & (sight.kings | board.king_row[piece.side]))
        position = position.with_piece(square, Piece(piece.side, king))
    return position.with_turn(before.turn.opponent) if movers == {before.turn} else position
