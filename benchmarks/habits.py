"""How well the referee keeps the game when people do more than move.

    python benchmarks/habits.py [--games 100] [--sensors reeds dgt camera] [--habits sleeve swept]

A game is exact if the stored record has its moves and no others. It is lost if no record has
nine tenths of them. Nobody commits a fault, so each that is called is false.
"""

import argparse
from collections import Counter
from dataclasses import replace

from crownhead.simulator.arms import camera_readings, dgt_readings
from crownhead.simulator.habits import HABITS, mode_for, simulate_habit
from crownhead.simulator.hands import STYLES
from crownhead.simulator.switches import readings
from crownhead.table import Sitting
from rules import VARIANTS, Ply, Position
from rules.referee import Fault, GameStarted, Terms

SENSORS = {
    "reeds": lambda hands, seed: readings(hands),
    "dgt": lambda hands, seed: dgt_readings(hands),
    "camera": camera_readings,
}
COLUMNS = ("games", "exact", "lost", "never played", "false faults")


def recorded(items, terms):
    sitting = Sitting(terms)
    calls = [call for item in items for batch in sitting.handle(item) for call in batch]
    games = [call.last_game for call in calls if isinstance(call, GameStarted)]
    return [game for game in [*games, sitting.close().game] if game.entries], calls


def deeds(moves):
    """Two routes that take the same pieces cannot always be told apart, and need not be."""
    return [move and (move.start, move.end, set(move.victims)) for move in moves]


def score(name, seed, sensor, style, start):
    players = simulate_habit(name, seed, style, start)
    games, calls = recorded(SENSORS[sensor](players.hands, seed), Terms(start, mode=mode_for(name)))
    records = [deeds(isinstance(e, Ply) and e.move for e in game.entries) for game in games]
    count = Counter({"never played": max(0, len(records) - len(players.games))})
    count["false faults"] = sum(isinstance(call, Fault) for call in calls)
    for true in map(deeds, players.games):
        most = len(true) * 9 // 10
        count["games"] += 1
        count["exact"] += true in records
        count["lost"] += not any(sum(deed in each for deed in true) >= most for each in records)
    return count


def row(name, count, note=""):
    print(f"| {name} | {' | '.join(str(count[column]) for column in COLUMNS)} |{note}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100, help="sittings for each habit")
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--habits", nargs="*", choices=HABITS, default=list(HABITS))
    parser.add_argument("--sensors", nargs="*", choices=SENSORS, default=list(SENSORS))
    parser.add_argument("--style", choices=STYLES, default="club")
    parser.add_argument("--variant", choices=VARIANTS, default="english")
    parser.add_argument("--seeds", action="store_true", help="name the seeds that go wrong")
    options = parser.parse_args()
    start = Position.start(VARIANTS[options.variant])
    style = replace(STYLES[options.style], miss_jump=0)
    for sensor in options.sensors:
        print(f"\n| {sensor} | {' | '.join(COLUMNS)} |\n{'|---' * 6}|")
        total = Counter()
        for name in options.habits:
            seeds = range(options.first_seed, options.first_seed + options.games)
            counts = {seed: score(name, seed, sensor, style, start) for seed in seeds}
            wrong = [s for s, c in counts.items() if c["exact"] < c["games"] or c["never played"]]
            accused = [seed for seed, count in counts.items() if count["false faults"]]
            note = f" wrong {wrong[:8]}, accused {accused[:8]}" if options.seeds else ""
            row(name, sum(counts.values(), Counter()), note)
            total += sum(counts.values(), Counter())
        row("all", total)


if __name__ == "__main__":
    main()
