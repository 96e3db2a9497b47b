import pytest

from rules import Game, Ply, Position, Setup
from rules.pdn import read_pdn, write_pdn
from rules.pdn.variations import with_variation
from rules.position import parse_line

START = Position.start()


def plies(moves):
    return tuple(map(Ply, parse_line(START, moves.split())))


def movetext(game):
    [read] = read_pdn(write_pdn(game))
    assert read.game.entries == game.entries
    return " ".join(write_pdn(game).partition("\n\n")[2].split())


@pytest.mark.parametrize(
    ("main", "index", "text"),
    [
        ("11-15 23-19", 1, "1. 11-15 23-19 (1... 22-18 2. 15x22) *"),
        ("11-15", 1, "1. 11-15 (1. 11-15 22-18 2. 15x22) *"),
        ("", 0, "{(1. 11-15 22-18 2. 15x22)} *"),
    ],
)
def test_a_variation_replaces_a_move_or_repeats_the_last(main, index, text):
    line = plies("11-15 22-18 15x22")[index:]
    assert movetext(with_variation(Game(START, plies(main)), index, line)) == text


def test_a_variation_never_hangs_on_a_position_that_was_set():
    game = Game(START, (*plies("11-15"), Setup(START.play("9-13"))))
    varied = with_variation(game, 1, plies("11-15 22-18")[1:], "Taken back.")
    assert movetext(varied).startswith("1. 11-15 (1. 11-15 22-18 {Taken back.}) /FEN")
