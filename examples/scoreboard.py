"""An output: it keeps `scoreboard.txt` beside this file, for a sign or a stream to show.

output_file.file = "scoreboard.py"
"""

from collections import Counter
from contextlib import nullcontext
from pathlib import Path

from rules import Side
from rules.referee import GameStarted


class Scoreboard:
    def __init__(self, path):
        self._path, self._earlier_wins, self._shown = path, Counter(), None

    def publish(self, events, status):
        """It runs on the table's loop, so anything slower than this needs a thread."""
        for event in events:
            if isinstance(event, GameStarted):
                self._earlier_wins += wins(event.last_game)
        score = self._earlier_wins + wins(status.game)  # A result may yet be withdrawn.
        names = (name(status.game, side) for side in Side)
        if (line := " - ".join(f"{each} {score[each]}" for each in names)) != self._shown:
            self._path.write_text(f"{line}\n", "utf-8")
            self._shown = line


def name(game, side):
    return game.tags.get(side.title(), side.title())


def wins(game):
    winner = game.outcome and game.outcome.winner
    return Counter([name(game, winner)] if winner else [])


def connect(board, send, now):
    return nullcontext(Scoreboard(Path(__file__).with_suffix(".txt")))
