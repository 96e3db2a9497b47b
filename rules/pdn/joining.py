"""Putting together what a file gives in pieces: a jump hop by hop, and a game cut in two."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from rules.notation import names_in
from rules.pdn.scanner import Token
from rules.pdn.written import WrittenGame, has_moves, plain_move

_LONGEST = 1000
"""Of a game that is still tried with more pieces; each try replays it."""
_NEW_GAME_TAGS = {"Event", "FEN", "Black", "White"}

Reach = Callable[[WrittenGame], int]
"""How many of a game's moves are legal."""


def with_whole_jumps(written: WrittenGame, stuck: int) -> WrittenGame | None:
    """`8x15 15x24` is one move, since no reply starts where a piece has just landed.

    `c:e5 e:g7` may be two, so it is joined only at the entry on which the game is `stuck`.
    A `hop` item keeps the place of each later part, since files count those as moves.
    """
    items: list[Token] = []
    last, landing, entry = 0, "", -1
    for item in written.items:
        kind, text, _ = item
        if kind == "move":
            start, *squares = names_in(text)
            if start == landing or (entry == stuck and start.isalpha() and start == landing[:1]):
                begun = items[last][1]
                whole = (":" if ":" in begun else "x").join([*names_in(begun), *squares])
                items[last], landing = (kind, whole, items[last][2]), squares[-1]
                items.append(("hop", "", item[2]))
                continue
            last, landing, entry = len(items), squares[-1], entry + 1
        elif kind == "setup":
            landing, entry = "", entry + (entry >= 0)  # before any move, it is the start
        items.append(item)
    return replace(written, items=items) if items != written.items else None


def whole_games(pieces: Iterable[WrittenGame], reach: Reach) -> Iterator[WrittenGame]:
    """The parser cuts at a `1.`, at a tag among the moves and at a repeated tag. Not all those
    begin a game, and it can take the rules to tell."""
    held: WrittenGame | None = None
    for piece in pieces:
        if held and _goes_on(held, piece, reach):
            piece = _joined(held, piece)
        elif held:
            yield held
        size = len(piece.items) + len(piece.tags) + len(piece.warnings)
        held = None if piece.result or piece.error or size > _LONGEST else piece
        if not held:
            yield piece
    if held:
        yield held


def _goes_on(game: WrittenGame, piece: WrittenGame, reach: Reach) -> bool:
    repeated = game.tags.keys() & piece.tags.keys()
    differing = {name for name in repeated if game.tags[name] != piece.tags[name]}
    if "FEN" in differing or (differing and len(repeated) > 1):
        return False
    if has_moves(game.items):
        if (repeated | _NEW_GAME_TAGS) & (piece.tags.keys() - piece.damaged):
            return False
    elif piece.apart and not (len(repeated) in (1, len(game.tags)) and differing <= piece.damaged):
        return False
    if not has_moves(piece.items):
        return bool(piece.tags) and not piece.apart
    onward, alone = reach(_joined(game, piece)) - reach(game), reach(piece)
    if onward != alone:
        return onward > alone
    return not has_moves(game.items) or (bool(game.tags) and not piece.apart)


def _joined(game: WrittenGame, piece: WrittenGame) -> WrittenGame:
    before = len(game.items)
    whole = replace(
        game,
        tags=dict(game.tags),
        tag_lines=dict(game.tag_lines),
        damaged=set(game.damaged),
        items=game.items + piece.items,
        numbers=game.numbers + [(number, line, before + at) for number, line, at in piece.numbers],
        result=piece.result,
        error=piece.error,
        warnings=game.warnings + piece.warnings,
    )
    for name, value in piece.tags.items():
        whole.add_tag(name, value, piece.tag_lines[name], name in piece.damaged)
    first = next((text for kind, text, _ in piece.items if kind == "move"), "")
    if first and has_moves(game.items):
        cause = "a tag stands among the moves" if piece.tags else "the numbers begin again"
        whole.warnings.append(
            f"line {piece.line}: {cause}, and {plain_move(first)} is taken to go on with the same "
            "game; if it begins another, put a * before it"
        )
    return whole
