"""A game as stores and journals keep it: JSON that loses nothing, and needs no referee to read."""

import json
import re
from typing import Any

from rules.board import Side
from rules.fen import read_fen
from rules.game import Game, Outcome, Ply, Setup, Times
from rules.move import Move
from rules.variant import VARIANTS, Variant


def encode(game: Game) -> str:
    variant = game.start.variant
    record: dict[str, Any] = {
        "variant": variant.name,
        "optional_jumps": variant.optional_jumps,
        "start": game.start.fen,
        "tags": dict(game.tags),
        "comment": game.comment,
        "entries": [_entry_json(entry) for entry in game.entries],
        "outcome": game.outcome,
    }
    if game.first_move != 1:  # Left out otherwise, since an import knows a game by this text.
        record["first_move"] = game.first_move
    return json.dumps(record, separators=(",", ":"))


def _entry_json(entry: Ply | Setup) -> dict[str, Any]:
    if isinstance(entry, Setup):
        return {"setup": entry.position.fen, "comment": entry.comment}
    details = {
        "takes": entry.move.victims,
        "comment": entry.comment,
        "clocks": entry.clocks,
        "inferred": entry.inferred,
        "glyphs": entry.glyphs,
        "variations": entry.variations,
    }
    time = {} if entry.t is None else {"t": entry.t}
    return {"move": str(entry.move), **time, **{k: v for k, v in details.items() if v}}


def decode(text: str) -> Game:
    """Raises `ValueError` if the text is not a record."""
    try:
        record = json.loads(text)
        if record["variant"] not in VARIANTS:
            raise ValueError(f"it is of the variant {record['variant']}; upgrade Crownhead")
        variant = VARIANTS[record["variant"]]
        variant = variant.casual if record["optional_jumps"] else variant
        outcome = record["outcome"]
        return Game(
            read_fen(record["start"], variant),
            tuple(_entry(entry, variant) for entry in record["entries"]),
            outcome and Outcome(_side(outcome[0]), outcome[1]),
            record["tags"],
            record["comment"],
            int(record.get("first_move", 1)),
        )
    except (LookupError, TypeError, AttributeError) as error:
        raise ValueError(f"its record is incomplete: {error}") from error


def _entry(entry: dict[str, Any], variant: Variant) -> Ply | Setup:
    if "setup" in entry:
        return Setup(read_fen(entry["setup"], variant), entry["comment"])
    move = Move(tuple(map(int, re.split("[-x]", entry["move"]))), tuple(entry.get("takes", ())))
    if not variant.board.bit.keys() >= {*move.path, *move.victims}:
        raise ValueError(f"the move {move} leaves the board")
    clocks = entry.get("clocks")
    return Ply(
        move,
        entry.get("comment", ""),
        entry.get("t"),
        Times(clocks[0], clocks[1], _side(clocks[2])) if clocks else None,
        entry.get("inferred", False),
        tuple(entry.get("glyphs", ())),
        tuple(entry.get("variations", ())),
    )


def _side(name: str | None) -> Side | None:
    return None if name is None else Side(name)
