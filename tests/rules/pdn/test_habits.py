"""Moves and their numbers, as books and other programs write them."""

import random
from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import VARIANTS, Outcome, Position, Side
from rules.pdn import read_pdn, write_pdn
from rules.record import decode, encode
from tests.rules.pdn.made_up import game_of, random_game, random_position

MOVES = "11-15 23-19 8-11 22-17"
seeds = st.integers(0, 10**6).map(random.Random)
variants = st.sampled_from(list(VARIANTS.values()))


def read(text, variant="english"):
    [game] = read_pdn(text, VARIANTS[variant])
    return game


def played(game):
    return game.error or " ".join(map(game.position.variant.move_text, game.game.moves))


@pytest.mark.parametrize(
    "text",
    [
        "1. cd4 fe5 2. d:f6 g:e5",
        "1.сd4 fе5 2.d:f6 g:е5",
        "CD4 FЕ5 DxF6 GхE5",
        "c-d4 f6e5 df6 g:e",
        "cd4 fe5 d : f6 g7 : e5",
    ],
)
@pytest.mark.parametrize("variant", ["russian", "brazilian", "czech"])
def test_short_moves(text, variant):
    assert played(read(text, variant)).replace("x", ":") == "c3-d4 f6-e5 d4:f6 g7:e5"


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("ad4", "ad4: White has no piece on the a-file that can go to d4"),
        ("cd5", "cd5: d5 is not a playing square"),
        ("cd4 fe5 ab4", "ab4: White must jump d4:f6"),
        ('[FEN "W:Wc3,Kc5:Bh8"] cd4', "it could be c5-d4 or c3-d4"),
    ],
)
def test_a_short_move_that_fits_no_move_or_several(text, error):
    assert error in read(text, "russian").error


def test_a_short_move_in_a_variation_stays_short():
    assert read("cd4 (сb4 b:d4)", "russian").game.entries[0].variations == ("cb4 b:d4",)


@given(seeds, variants)
def test_any_game_written_short(rng, variant):
    game = random_game(rng, Position.start(variant), 40)
    names = {square: name for name, square in variant.lettered.items()}
    words = []
    for move, before in zip(game.moves, game.positions, strict=False):
        file = names[move.start][0]
        rivals = [m for m in before.legal_moves if (names[m.start][0], m.end) == (file, move.end)]
        short = f"{file}{':' * bool(move.victims)}{names[move.end]}"
        words.append(short if len(rivals) == 1 else ":".join(map(names.get, move.path)))
    assert read(" ".join(words), variant.name).game.moves == game.moves


@given(
    seeds,
    variants,
    st.booleans(),
    st.sampled_from([" ", " {so} ", " {n}. ", "\n{n}. ", " -- {n}. "]),
)
def test_any_game_written_hop_by_hop(rng, variant, casual, between):
    variant = variant.casual if casual else variant
    game = random_game(rng, random_position(rng, variant), 12)
    hops = [hop for move in game.moves for hop in pairwise(map(variant.square_name, move.path))]
    text = "".join(between.replace("{n}", str(n)) + "x".join(hop) for n, hop in enumerate(hops, 1))
    [again] = read_pdn(f'[FEN "{game.start.fen}"]{text}', variant)
    assert (again.error, again.game.moves) == ("", game.moves)


def test_short_hops_are_told_from_a_reply_on_the_same_file():
    assert played(read('[FEN "W:Wc3:Bd4,f6,a7"] c:e5 e:g7 ab6', "russian")) == "c3:e5:g7 a7-b6"
    assert played(read('[FEN "W:Wc3,f6:Bd4,e7"] c:e5 e:g5', "russian")) == "c3:e5 e7:g5"


def test_two_moves_of_one_piece_are_no_jump():
    assert read("11-15 15-19").error.startswith("line 1, ply 2, 15-19")


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("11-15 ; good (or 9-13) {\n23-19 8-11 22-17", ""),
        ('; 1. 9-13\n[Event "a"]\n;[Event "b"]\n11-15 23-19 8-11 22-17;1-0', ""),
        ("11-15 (9-13; weak) 23-19 [%clk 0:05:00] 8-11 22-17 // or 9-13", ""),
        ("11-15 23-19 8-11 22-17 ; 9-13", "the moves after a ; are taken as a comment"),
        ("11-15 23-19 8-11 22-17; 9-13 is next", "the moves after a ; are taken as a comment"),
        ("1. 11-15 23-19; 2. 8-11 22-17;", "the moves after a ; are played"),
        ("0. 11-15 23-19\n1. 8-11 22-17", ""),
        ("1. 11-15 23-19\n\n1. 8-11 22-17", "the numbers begin again"),
        ("1. 11-15\n1. 23-19\n1. 8-11\n1. 22-17", "the numbers begin again"),
        ("1. 11-15 2. 23-19 3. 8-11 4. 22-17", ""),
        ("1. 11-15 23-19 8-11 22-17 3.", ""),
        ("1. 11-15 23-19 3. 8-11 22-17", "the numbers jump from 1 to 3"),
        ("7. 11-15 23-19 8. 8-11 22-17", "the numbers jump from 1 to 7"),
        (f"{MOVES} +=; 9-13 next", "'+=' is taken as a comment"),
        *((f"{MOVES} {a}9-13 next{b}", "9-13 next") for a, b in ("<>", "[]", ("/* ", " */"))),
        (f'[Event "a"][White "b"] {MOVES} 1-0\n[Annotator "c"]\n[White resigns]', "given twice"),
        (f'[PlyCount "5"] {MOVES}', "the PlyCount tag says 5"),
        (f"{MOVES} d4 is weak", "'d4 is weak' is taken as a comment"),
        ('11-15 23-19\n[Clock "1:00"]\n8-11 22-17', "a tag stands among the moves"),
        ('11-15 [see also "9-13"] 23-19 8-11 22-17 1-0 [White resigns]', ""),
    ],
)
def test_comments_and_numbers(text, warning):
    game = read(text)
    assert played(game) == MOVES
    assert warning in game.warnings[0] if warning else not game.warnings


def test_a_game_with_a_number_and_no_move():
    assert "cannot read" in read('[Event "a"] 1. (2,5)-(3,4) *').error
    assert read('[Event "a"] 1. forfeit 1-0').error == ""
    assert "only moves are in brackets" in read(f'[Event "a"] {{{MOVES}}} *').warnings[0]


def test_games_numbered_from_zero_are_parted():
    assert list(map(played, read_pdn("0. 11-15 23-19\n1. 8-11 22-17\n" * 2))) == [MOVES] * 2


@pytest.mark.parametrize("tags", ["", '[Event "a"]\n'])
@pytest.mark.parametrize(
    "text",
    [
        "1. e4 e5 2. Nf3 Nc6",
        "1. P-K4 P-K4",
        "1. cd fg",
        "1. ц3-д4",
        "1. １１－１５",
        "1. c3-d4 f6-z5",
        "1. c3-d4 f6",
        "1. 11-15 23-19 2. 8",
        "1. 11-15 23.19",
        "1. 11-15 23-19 2. illegible 3. 8-11",
    ],
)
def test_what_looks_like_a_move_is_never_passed_over(tags, text):
    assert "cannot read" in read(tags + text).error


@pytest.mark.parametrize(
    ("fen", "text", "number"),
    [
        ("W:W32:B1", "23. 32-28 24. 1-5", 23),
        ("W:W32:B1", "23. ... 32-28", 23),
        ("W:W32:B1", "32-28 24. 1-5", 23),
        ("B:W32:B1", "40) 1-5", 40),
        ("B:W32:B1", "0. 1-5", 1),
        ("B:W32:B1:H0:F17", "1-5", 17),
    ],
)
def test_the_number_of_a_positions_first_move(fen, text, number):
    assert read(f'[FEN "{fen}"] {text}').game.first_move == number


@given(seeds, variants, st.integers(1, 999), st.sampled_from(["standard", "checkerboard"]))
def test_move_numbers_survive(rng, variant, number, profile):
    game = random_game(rng, random_position(rng, variant), 5)
    game = replace(game, first_move=number if game.entries else 1)
    assert read(write_pdn(decode(encode(game)), profile)).game.first_move == game.first_move


@pytest.mark.parametrize(
    ("reason", "termination"),
    [
        *((reason, "normal") for reason in ("no_pieces", "blocked", "resignation", "agreement")),
        *((reason, "normal") for reason in ("repetition", "no_progress", "Normal")),
        ("time", "time forfeit"),
        ("arbiter", "adjudication"),
        ("abandoned", "abandoned"),
        ("the café closed", None),
    ],
)
def test_termination_is_standard_and_the_reason_survives(reason, termination):
    game = game_of("11-15", outcome=Outcome(Side.BLACK, reason))
    again = read(write_pdn(game))
    assert (again.tags.get("Termination"), again.game) == (termination, game)
