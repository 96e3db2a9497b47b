import pytest

from crownhead.home import store_file
from crownhead.running import RunningTable
from crownhead.settings_file import SettingsFile
from rules import Position, Side
from rules.ballots import standard_deck
from rules.referee import Fault, Reading, Resign, Tick


def test_a_draw_is_repeated_by_its_seed(crownhead):
    first = crownhead("ballot", "--count", 156)
    assert len(set(first.stdout.splitlines())) == 156
    again = crownhead("ballot", "3-move", "--count", 156, "--seed", first.stderr.split()[-1])
    assert again.stdout == first.stdout


def test_an_edited_copy_is_a_deck(crownhead, tmp_path):
    file = tmp_path / "mine.csv"
    assert crownhead("ballot", "two-move", "--copy", file).exit_code == 0
    file.write_bytes(b"\n".join(file.read_bytes().splitlines()[:2]))
    assert crownhead("ballot", file).stdout.startswith("1\t9-13 21-17\t")
    assert crownhead("ballot", "two-move", "--copy", file).exit_code == 2
    file.write_text("moves\n9-15\n")
    wrong = crownhead("ballot", file)
    assert (wrong.exit_code, "mine.csv: line 2" in wrong.stderr) == (1, True)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["ballot", "four-move"], "give a CSV file, or one of"),
        (["ballot", "two-move", "--count", 44], "only 43 playable"),
        (["play", "--ballot", "three-move", "--variant", "russian"], "for English checkers"),
    ],
)
def test_wrong_usage(crownhead, arguments, message):
    result = crownhead(*arguments)
    assert (result.exit_code, message in result.stderr) == (2, True)


class Players:
    def __init__(self, sitting):
        self.sitting, self.t, self.calls = sitting, 0, []

    def do(self, kind, *details):
        for item in (kind(self.t + 1000, *details), Tick(self.t + 20_000)):
            self.calls += [call for calls in self.sitting.handle(item) for call in calls]
        self.t += 20_000

    def play_a_game(self):
        """Follow the lights, resign, and set up the pieces again."""
        self.do(Reading, self.sitting.game.start.occupied)
        while move := self.sitting.referee.status.ballot_move:
            self.do(Reading, self.sitting.game.position.play(move).occupied)
        self.do(Resign, Side.WHITE)
        game = self.sitting.game
        self.do(Reading, Position.start().occupied)
        return game


def opened(**game):
    file = SettingsFile(None, {"game": {"black": "Player 1", "white": "Player 2", **game}})
    return RunningTable(file, Position.start(), store_file())


@pytest.mark.parametrize("style", ["three-move", "eleven-man"])
def test_a_table_plays_each_opening_twice_and_goes_on_after_a_restart(style):
    games = []
    for count in (1, 3):
        with opened(ballot=style) as running:
            players = Players(running.table.sitting)
            games += [players.play_a_game() for _ in range(count)]
    deal = standard_deck(style).shuffled(games[0].tags["BallotSeed"])
    first, second = next(deal), next(deal)
    assert [(g.start, tuple(g.moves)) for g in games] == [
        (ballot.start, ballot.moves) for ballot in (first, first, second, second)
    ]
    assert [game.tags["Black"] for game in games] == ["Player 1", "Player 2"] * 2


def test_another_opening_is_a_fault():
    with opened(ballot="three-move", ballot_seed=1) as running:
        players = Players(running.table.sitting)
        players.do(Reading, Position.start().occupied)
        players.do(Reading, Position.start().play("9-13").occupied)
    assert [call.kind for call in players.calls if isinstance(call, Fault)] == ["wrong_ballot"]
