"""Pieces and positions that come back."""

import pytest

from crownhead.simulator.hands import CLUB
from crownhead.simulator.players import simulate_game
from rules import Position, Setup, Side
from rules.referee import Reading, Referee, Tick


class Hands:
    def __init__(self):
        self.referee, self.occupied, self.t = Referee(), Position.start().occupied, 0
        self.referee.handle(Reading(0, self.occupied))

    def touch(self, *squares, rest=9000):
        self.t += rest
        for square in squares:
            self.occupied, self.t = self.occupied ^ {square}, self.t + 700
            self.referee.handle(Reading(self.t, self.occupied))

    def play(self, moves):
        for text in moves.split():
            self.referee.handle(Tick(self.t + 8000))
            move = self.referee.status.position.parse_move(text)
            self.touch(move.start, move.end, *move.victims)

    def record(self):
        self.referee.handle(Tick(self.t + 8000))
        return " ".join(str(getattr(entry, "move", "?")) for entry in self.referee.game.entries)


def test_a_piece_that_was_carried_off_with_a_jump_and_comes_back_was_never_taken():
    hands = Hands()
    hands.play("11-15 22-18 15x22")
    hands.touch(28, rest=0)
    hands.play("25x18 8-11")
    assert "?" in hands.record()
    hands.touch(28)
    assert hands.record() == "11-15 22-18 15x22 25x18 8-11"


def test_the_present_position_may_be_set_up_again_by_only_taking_pieces_off():
    hands, game = Hands(), "10-14 24-19 11-15 19x10 6x15 27-24 9-13 21-17 14x21 22-17 13x22"
    hands.play(game)
    hands.touch(14, 9, 22, 22, 21, 21)
    assert hands.record().endswith("27-24")
    hands.touch(9, 22, 22, 21, 14, 21, rest=15_000)
    hands.touch(25, 18, 18, 11, 22, 15)
    assert hands.record() == f"{game} 25x18x11"


@pytest.mark.parametrize("seed", [6, 9, 19])
def test_the_game_comes_back_after_missing_photos_in_which_many_pieces_were_taken(seed):
    positions, referee = [Position.start()], Referee()
    for move in simulate_game(CLUB, seed, plies=60).moves:
        positions.append(positions[-1].play(move))
    counts = [len(position.occupied) for position in positions]
    first = next(n for n in range(len(counts)) if counts[n] - counts[n + 9] > 4)
    for n, seen in enumerate(positions[: first + 1] + positions[first + 9 :]):
        referee.handle(Reading(n * 10_000, seen.occupied, frozenset(), *map(seen.pieces, Side)))
    record = referee.second_look().game
    assert record.position[:4] == positions[-1][:4]
    assert [type(entry) for entry in record.entries].count(Setup) == 1
