"""What people do at a table besides moving. Nobody in these commits a fault."""

from collections.abc import Callable
from inspect import getmembers, isfunction

from crownhead.simulator.habits import at_the_club, between_games, in_play, mishaps
from crownhead.simulator.hands import CLUB, Style
from crownhead.simulator.players import Players
from rules import Position
from rules.referee import Mode

__all__: list[str] = []

HABITS: dict[str, Callable[[Players], None]] = {
    name: habit
    for module in (in_play, mishaps, between_games, at_the_club)
    for name, habit in getmembers(module, isfunction)
    if habit.__module__ == module.__name__ and not name.startswith("_")
}


def simulate_habit(
    name: str, seed: int, style: Style = CLUB, start: Position | None = None
) -> Players:
    players = Players(style, seed, start)
    HABITS[name](players)
    players.hands.clear_victims()
    return players


def mode_for(name: str) -> Mode:
    """Only where takebacks are not the custom can analysis be told from them."""
    return Mode.RECORD if name.startswith("post_mortem") else Mode.CLUB
