"""Standings. They are worked out afresh from the results, so that none can count twice."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from crownhead.hall.event.model import Fixture, Player, Result
from crownhead.hall.event.tournament import Tournament
from crownhead.table.match import POINTS_FOR_A_DRAW, POINTS_FOR_A_WIN
from rules import Side

_POINTS = {"won": POINTS_FOR_A_WIN, "drawn": POINTS_FOR_A_DRAW, "lost": 0}


@dataclass
class Meeting:
    opponent: str | None
    """None for a bye."""
    points: int | None
    """None until there is something to count."""


@dataclass
class Standing:
    player: Player
    rounds: dict[int, Meeting] = field(default_factory=dict)
    tally: Counter[str] = field(default_factory=Counter)
    """Games `won`, `drawn` and `lost`."""
    place: int = 0
    honour: int = 0
    """The sum of the opponents' points."""
    direct: int = 0
    """Points taken from the players who are level on points and honour, if all those have met."""
    berger: int = 0
    """Sonneborn-Berger: the points taken from each opponent, times that opponent's points."""

    @property
    def points(self) -> int:
        return sum(meeting.points or 0 for meeting in self.rounds.values())

    @property
    def taken(self) -> list[tuple[str, int]]:
        """Each opponent who has been scored against, with the points."""
        meetings = self.rounds.values()
        return [(m.opponent, m.points) for m in meetings if m.opponent and m.points is not None]

    @property
    def merit(self) -> tuple[int, ...]:
        return self.points, self.honour, self.direct, self.berger, self.tally["won"]


def standings(
    event: Tournament, boards: Iterable[Sequence[Fixture]], results: Mapping[str, Result | None]
) -> list[Standing]:
    """Best first. Players whom no tie-break parts share a place."""
    conditions = event.conditions
    table = {player.name: Standing(player) for player in event.players}
    for each in event.rounds:
        if each.conditions:
            wins = each.conditions.games if conditions.scoring == "game" else 1
            points = (
                wins * POINTS_FOR_A_WIN if conditions.bye_points is None else conditions.bye_points
            )
            for name in each.byes:
                table[name].rounds[each.number] = Meeting(None, points)
    for games in boards:
        _score_board(table, games, results, by_round=conditions.scoring == "round")
    _break_ties(table)
    ranked = sorted(table.values(), key=lambda s: (s.merit, -s.player.number), reverse=True)
    places: dict[tuple[int, ...], int] = {}
    for place, standing in enumerate(ranked, 1):
        standing.place = places.setdefault(standing.merit, place)
    return ranked


def _score_board(
    table: Mapping[str, Standing],
    games: Sequence[Fixture],
    results: Mapping[str, Result | None],
    *,
    by_round: bool,
) -> None:
    points: Counter[str] = Counter()
    decided = [(game, result) for game in games if (result := results.get(game.id))]
    for game, result in decided:
        for side in Side:
            fate = "won" if result == side.value else "drawn" if result == "draw" else "lost"
            table[game.player(side)].tally[fate] += 1
            points[game.player(side)] += _POINTS[fate]
    for side in Side:
        name, other = games[0].player(side), games[0].player(side.opponent)
        scored = points[name] if decided else None
        if by_round:
            over = len(decided) == len(games)
            scored = _round_points(points[name], points[other]) if over else None
        table[name].rounds[games[0].round] = Meeting(other, scored)


def _round_points(mine: int, theirs: int) -> int:
    """Two players who both forfeit every game have not drawn the round."""
    return _POINTS["won" if mine > theirs else "drawn" if mine == theirs > 0 else "lost"]


def _break_ties(table: Mapping[str, Standing]) -> None:
    totals = {name: standing.points for name, standing in table.items()}
    level: dict[tuple[int, int], set[str]] = {}
    for name, standing in table.items():
        standing.honour = sum(totals[opponent] for opponent, _ in standing.taken)
        standing.berger = sum(totals[opponent] * points for opponent, points in standing.taken)
        level.setdefault((totals[name], standing.honour), set()).add(name)
    for names in level.values():
        if all(names - {name} <= dict(table[name].taken).keys() for name in names):
            for name in names:
                table[name].direct = sum(n for other, n in table[name].taken if other in names)
