"""How exactly, how soon and how cheaply the referee follows simulated hands.

    python benchmarks/referee.py [--games 1000] [--variant english] [--styles club blitz]

Beside it runs the usual method: wait until the board is still, then match a legal move.
"""

import argparse
import bisect
import random
import statistics
import time
from collections import Counter
from itertools import pairwise

from crownhead.simulator.arms import camera_readings
from crownhead.simulator.hands import STYLES
from crownhead.simulator.offences import KINDS, simulate_offence
from crownhead.simulator.players import simulate_game
from crownhead.simulator.switches import Broken, readings
from rules import VARIANTS, Position, Side
from rules.referee import Fault, Moved, Noticed, Reading, Referee, Terms, Tick

STILL_MS = 300


def refereed(items, start):
    referee = Referee(Terms(start))
    return referee, [call for item in items for call in referee.handle(item)]


def false_faults(calls, game):
    """Those called when no real one stood. A call that a hand has hidden may come a little late."""
    times = (call.t for call in calls if isinstance(call, Fault))
    return sum(not any(each.start <= t < each.stop + 1000 for each in game.offences) for t in times)


def wait_and_match(items, start):
    """The positions of the game, by the usual method, which here also follows takebacks."""
    positions = [start]
    for item, following in pairwise(items):
        if isinstance(item, Reading) and following.t - item.t >= STILL_MS:
            now = positions[-1]
            after = (now.play(move) for move in now.legal_moves)
            if match := next((each for each in after if each.occupied == item.occupied), None):
                positions.append(match)
            elif len(positions) > 1 and positions[-2].occupied == item.occupied:
                positions.pop()
    return positions


def true_positions(game):
    positions = [game.hands.start]
    for move in game.moves:
        positions.append(positions[-1].play(move))
    return positions


def delays(game, calls):
    """From the last edge before each call on the move's own squares, bounce included."""
    edges = game.hands.raw_edges()
    times = [edge.t for edge in edges]
    for call in calls:
        if isinstance(call, Moved):
            before = reversed(edges[: bisect.bisect_right(times, call.t)])
            squares = {*call.move.path, *call.move.victims}
            yield call.t - next(edge.t for edge in before if edge.square in squares)


def styles(names, games, start):
    print("| style | exact | usual method | false faults | median delay |")
    print("|---|---|---|---|---|")
    costs = []
    for name in names:
        count, waits = Counter(), []
        for seed in range(games):
            game = simulate_game(STYLES[name], seed, start)
            began = time.process_time()
            items = list(readings(game.hands))
            referee, calls = refereed(items, start)
            costs.append(time.process_time() - began)
            truth = true_positions(game)
            count["exact"] += referee.game.positions == truth
            count["usual"] += wait_and_match(items, start) == truth
            count["false"] += false_faults(calls, game)
            waits += delays(game, calls)
        median = statistics.median(waits)
        print(f"| {name} | {count['exact']} | {count['usual']} | {count['false']} | {median} ms |")
    print(f"CPU a game: median {statistics.median(costs):.3f} s, most {max(costs):.3f} s")


def mishaps(games, start):
    print("| mishap | exact | same end, other moves | other end |\n|---|---|---|---|")
    for mishap in ("dead switch", "stuck switch", "1 to 3 plies unseen"):
        count = Counter()
        for seed in range(games):
            chance = random.Random(seed)
            game = simulate_game(STYLES[chance.choice(["tidy", "club", "blitz"])], seed, start, 60)
            if mishap.endswith("switch"):
                square = chance.choice(start.variant.board.squares)
                since = chance.choice([0, chance.randrange(game.hands.t // 2)])
                items = readings(game.hands, broken=Broken(square, "stuck" in mishap, since))
            else:
                ply = chance.randrange(len(game.moves) - 6)
                spell = game.moved_at[ply] + 50, game.moved_at[ply + chance.randint(1, 3)] + 50
                items = readings(game.hands, blind=range(*spell))
            record, truth = refereed(items, start)[0].game.positions, true_positions(game)
            # A last move that a broken switch hides has no reply to confirm it.
            exact, same_end = record in (truth, truth[:-1]), record[-1] in truth[-2:]
            count["exact" if exact else "same" if same_end else "other"] += 1
        print(f"| {mishap} | {count['exact']} | {count['same']} | {count['other']} |")


def arms(games, start):
    """As a camera sees it: arms hide squares, and glare hides whose pieces are on four of them."""
    print("| behind arms | exact | false faults |\n|---|---|---|")
    for name, style in STYLES.items():
        count = Counter()
        for seed in range(games):
            game = simulate_game(style, seed, start, 60)
            glare = random.Random(seed).sample(start.variant.board.squares, 4)
            referee, calls = refereed(camera_readings(game.hands, seed, glare=glare), start)
            count["exact"] += referee.game.positions == true_positions(game)
            count["false"] += false_faults(calls, game)
        print(f"| {name} | {count['exact']} | {count['false']} |")


def photographs(positions):
    for index, position in enumerate(positions):
        yield Reading(index * 10_000, position.occupied, frozenset(), *map(position.pieces, Side))
    yield Tick(len(positions) * 10_000)


def gaps(games, start):
    """Too many plies are missed to be bridged, so the record should break there and go on."""
    print("| 4 to 10 plies unseen | the right end | warned, or bridged | false faults |")
    print("|---|---|---|---|")
    for sensor in ("photos", "reeds"):
        count = Counter()
        for seed in range(games):
            chance, game = random.Random(seed), simulate_game(STYLES["club"], seed, start, 60)
            first = chance.randrange(len(game.moves) - 20)
            last, truth = first + chance.randint(4, 10), true_positions(game)
            if sensor == "photos":
                items = photographs(truth[: first + 2] + truth[last + 1 :])
            else:
                blind = range(game.moved_at[first] + 50, game.moved_at[last] + 50)
                items = readings(game.hands, blind=blind)
            referee, calls = refereed(items, start)
            record, notices = referee.second_look()
            count["end"] += record.position[:4] == game.position[:4]
            warned = notices or any(isinstance(call, Noticed) for call in calls)
            count["warned"] += bool(warned) or record.position == game.position
            count["false"] += false_faults(calls, game)
        print(f"| {sensor} | {count['end']} | {count['warned']} | {count['false']} |")


def faults(games):
    """Each stands for 5 to 9 s. Then half are put right, and half are answered."""
    print("| real fault | made | called, and no other | within 3 s | game exact |")
    print("|---|---|---|---|---|")
    for kind in KINDS:
        count = Counter()
        for seed in range(games):
            if offence := simulate_offence(kind, seed, (5000, 9000), answered=bool(seed % 2)):
                players = offence.players
                referee, calls = refereed(readings(players.hands), players.hands.start)
                called = [call for call in calls if isinstance(call, Fault)]
                right = [(call.side, call.kind) for call in called] == [(offence.side, kind)]
                count["made"] += 1
                count["called"] += right
                count["soon"] += right and called[0].t <= offence.t + 3000
                ends = [
                    [(m.start, m.end) for m in each]
                    for each in (referee.game.moves, *players.games)
                ]
                count["exact"] += ends[0] == ends[1] and referee.game.position == players.position
        print(
            f"| {kind} | {' | '.join(str(count[n]) for n in ('made', 'called', 'soon', 'exact'))} |"
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--variant", choices=VARIANTS, default="english")
    parser.add_argument("--styles", nargs="*", choices=STYLES, default=list(STYLES))
    parser.add_argument("--mishaps", type=int, default=0, help="games for each kind of mishap")
    parser.add_argument("--arms", type=int, default=0, help="games in each style, by camera")
    parser.add_argument("--gaps", type=int, default=0, help="games with a long gap")
    parser.add_argument("--faults", type=int, default=0, help="games for each kind of real fault")
    options = parser.parse_args()
    start = Position.start(VARIANTS[options.variant])
    if options.styles:
        styles(options.styles, options.games, start)
    if options.mishaps:
        mishaps(options.mishaps, start)
    if options.arms:
        arms(options.arms, start)
    if options.gaps:
        gaps(options.gaps, start)
    if options.faults:
        faults(options.faults)


if __name__ == "__main__":
    main()
