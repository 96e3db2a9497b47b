"""The speed of the move generator beside clatsop's, and every published perft count.

    python -m benchmarks.perft speed [--rounds N]
    python -m benchmarks.perft counts [--variant NAME] [--least NODES] [--most NODES]

Run it from the top of the checkout. Times are CPU times.

`rules.perft` searches a position once, however many ways lead to it. So each library is timed both
by that method and by a plain walk of the whole tree, and is compared only within a method.
"""

import argparse
import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from rules import VARIANTS, perft
from tests.rules.published import PUBLISHED

ROUNDS = 9
DEPTH, COUNT = 7, "179740"

# A library gives `first`, the start; `after(p)`, the next positions; and `count(p)`, how many.
LIBRARIES = {
    "rules, by Position": """
from rules import Position
first = Position.start()
def after(position): return [position.play(move) for move in position.legal_moves]
def count(position): return len(position.legal_moves)
""",
    "clatsop, by successors": """
import clatsop
first, after = clatsop.Turn.initial(), clatsop.american_ruleset().successors
def count(turn): return len(after(turn))
""",
    "clatsop, packed and unchecked": """
import clatsop
first = clatsop.pack_state(clatsop.Turn.initial())
expand = clatsop.american_ruleset().expand_packed_unchecked
def after(state): return expand(state)[0]
def count(state): return len(expand(state)[0])
""",
}
WHOLE_TREE, ONCE = "the whole tree", "each position once"
METHODS = {
    WHOLE_TREE: """
def perft(position, depth):
    return count(position) if depth == 1 else sum(perft(p, depth - 1) for p in after(position))
""",
    ONCE: """
def perft(position, depth):
    ways = {position: 1}
    for _ in range(depth - 1):
        earlier, ways = ways, {}
        for position, n in earlier.items():
            for each in after(position):
                ways[each] = ways.get(each, 0) + n
    return sum(n * count(position) for position, n in ways.items())
""",
}
OURS = "from rules import Position, perft; first = Position.start()"
TIMED = f"""
import time
start = time.process_time()
print(perft(first, {DEPTH}), time.process_time() - start)
"""


def run(command, environment):
    """The CPU time of the whole process, and the words that it printed."""

    def used():
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    before = used()
    done = subprocess.run(command, env=environment, check=True, capture_output=True, text=True)
    return used() - before, done.stdout.split()


def speed(rounds):
    crownhead = Path(sys.executable).with_name("crownhead")
    scripts = {
        (method, library): LIBRARIES[library] + METHODS[method]
        for method in METHODS
        for library in LIBRARIES
    } | {(ONCE, "rules.perft, packed"): OURS}
    commands = {name: [sys.executable, "-c", script + TIMED] for name, script in scripts.items()}
    commands[ONCE, "crownhead perft"] = [crownhead, "perft", str(DEPTH)]
    whole, alone = {name: [] for name in commands}, {name: [] for name in commands}
    listing = []
    with tempfile.TemporaryDirectory() as folder:
        # An installed program has its bytecode. The first round compiles it, into this folder.
        environment = os.environ | {"PYTHONPYCACHEPREFIX": folder, "CROWNHEAD_HOME": folder}
        environment.pop("PYTHONDONTWRITEBYTECODE", None)
        for _ in range(rounds):  # in turn, so that all meet the same load
            for name, command in commands.items():
                seconds, (count, *counting) = run(command, environment)
                assert count == COUNT, (name, count)
                whole[name].append(seconds)
                alone[name] += map(float, counting)
            listing.append(run([crownhead, "games", "list"], environment)[0])
    for name in commands:
        counting = f"; the count alone {min(alone[name]):.3f} s" if alone[name] else ""
        print(f"{name[0]}, {name[1]}: {min(whole[name]):.3f} s{counting}")
    print(f"crownhead games list, with no games: {min(listing):.3f} s")


def counts(variant, least, most):
    wrong = 0
    for published in PUBLISHED:
        for depth, expected in published.by_depth.items():
            if variant in (None, published.variant) and least <= expected <= most:
                start = time.process_time()
                count = perft(published.position, depth, merged=published.merged)
                verdict = "right" if count == expected else f"WRONG, not {expected:,}"
                seconds = time.process_time() - start
                print(f"{published}, {depth}: {count:,} {verdict}, {seconds:.1f} s", flush=True)
                wrong += count != expected
    return wrong


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("what", choices=["speed", "counts"])
    parser.add_argument("--variant", choices=VARIANTS)
    parser.add_argument("--least", type=int, default=0, help="skip smaller counts")
    parser.add_argument("--most", type=int, default=sys.maxsize, help="skip larger counts")
    parser.add_argument("--rounds", type=int, default=ROUNDS, help="the best of these counts")
    arguments = parser.parse_args()
    if arguments.what == "speed":
        speed(arguments.rounds)
    elif counts(arguments.variant, arguments.least, arguments.most):
        sys.exit(1)


if __name__ == "__main__":
    main()
