"""A ledger as the JSON that the pages draw. Given the public ledger, none of it tells too much."""

import time

from crownhead.hall.event.model import Fixture, Pairing, Round
from crownhead.hall.exports import score_text
from crownhead.hall.ledger import Ledger
from crownhead.web.broadcast import stamp
from crownhead.web.views import Json, names_of, position_json, result_json, steps_json, variant_json
from rules import Game, Ply, Position, Setup


def shown_round(ledger: Ledger) -> Round | None:
    return ledger.current(time.time() - _delay(ledger))


def event_json(ledger: Ledger) -> Json:
    event, held = ledger.tournament, shown_round(ledger)
    conditions = event.conditions
    return {
        "topic": "event",
        "name": conditions.name,
        "site": conditions.site,
        "delay": conditions.delay,
        **variant_json(conditions.start.variant),
        "round": held and held.number,
        "rounds": len(event.rounds),
        "boards": [pairing.board for pairing in held.pairings] if held else [],
        "edition": [ledger.edition, len(event.started)],
    }


def board_json(ledger: Ledger, board: int) -> Json:
    fixture = ledger.on_show(shown_round(ledger), board)
    return {"topic": "board", "board": board, "game": fixture and game_json(ledger, fixture)}


def game_json(ledger: Ledger, fixture: Fixture, *, whole: bool = False) -> Json:
    game = ledger.game(fixture)
    names, moves, copy = names_of(game), game.moves, ledger.copies.get(fixture.id)
    positions = copy.sheet.positions[: len(game.entries) + 1] if copy else [game.start]
    result = result_json(game, names)
    if ledger.result(fixture.id) == "neither":
        result = {"winner": None, "text": "Both players forfeit.", "reopenable": True}
    summary = {
        "id": fixture.id,
        "round": fixture.round,
        "board": fixture.board,
        "number": fixture.game,
        "of": fixture.conditions.games,
        "names": names,
        **_scene(positions[-1], game.entries[-1] if game.entries else None),
        "plies": len(moves),
        "move": game.start.variant.move_text(moves[-1]) if moves else "",
        "result": result,
        "score": score_text(game),
        "ballot": " \u00b7 ".join(filter(None, map(game.tags.get, ("Ballot", "Opening")))),
        "clocks": _clocks(ledger, fixture, game),
    }
    if whole:
        summary["steps"] = list(steps_json(game))
        summary["scenes"] = list(map(_scene, positions, [None, *game.entries]))
    return summary


def rounds_json(ledger: Ledger) -> list[Json]:
    """The rounds that have begun, and the next."""

    def line(each: Fixture) -> Json:
        game = ledger.game(each)
        return {"id": each.id, "names": names_of(game), "score": score_text(game)}

    def board(held: Round, pairing: Pairing) -> Json:
        meetings = (scored[name].get(held.number) for name in (pairing.first, pairing.second))
        points = [each.points for each in meetings if each and each.points is not None]
        games = list(map(line, ledger.games_on(held, pairing.board)))
        return {**dict(pairing), "games": games, "points": "\u2013".join(map(str, points))}

    event, scored = ledger.tournament, {s.player.name: s.rounds for s in ledger.standings()}
    return [
        {
            "number": held.number,
            "byes": held.byes,
            "pairings": [board(held, pairing) for pairing in held.pairings],
        }
        for held in event.rounds[: len(event.started) + 1]
    ]


def _scene(position: Position, entry: Ply | Setup | None) -> Json:
    last = entry.move.path if isinstance(entry, Ply) else ()
    return {"position": position_json(position), "last": last}


def _clocks(ledger: Ledger, fixture: Fixture, game: Game) -> Json | None:
    copy = ledger.copies.get(fixture.id)
    if not copy or not (clocks := copy.sheet.clocks):
        return None
    since = copy.at + _delay(ledger) + copy.sheet.clock_delay / 1000
    running = None if game.outcome else clocks.running
    return {**clocks._asdict(), "running": running, "at": round(since * 1000) + _offset()}


def _delay(ledger: Ledger) -> float:
    return ledger.tournament.conditions.delay if ledger.public else 0


def _offset() -> int:
    """From the time of day to the pages' stamps. It is rounded so that it does not flicker."""
    return round(stamp() - round(time.time() * 1000), -2)
