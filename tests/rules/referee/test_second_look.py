"""Nothing that was played is thrown away, and the record is made with the end known."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crownhead.simulator.hands import MESSY, TIDY
from crownhead.simulator.players import simulate_game
from crownhead.simulator.switches import readings
from rules import Outcome, Position, Side
from rules.pdn import read_pdn, write_pdn
from rules.pdn.variations import variations_of
from rules.referee import Mode, Referee, Terms
from tests.rules.referee.scene import Scene

GAME = "11-15 23-19 8-11 22-17"
BACK_TWO = "17-22 1s 11-8 3s"
OTHER_LINE = "9-13 22-18 15x22 25x18 8-11 29-25 4-8 25-22 5-9"


def text(game):
    [read] = read_pdn(write_pdn(game))
    assert (read.error, read.game.moves) == ("", game.moves)
    return " ".join(write_pdn(game).partition("\n\n")[2].split())


def closed(scene):
    return scene.referee.second_look().game


def moves(game):
    return " ".join(map(str, game.moves))


@pytest.mark.parametrize("mode", Mode)
@pytest.mark.parametrize("undoing", ["17-22 3s", "!takeback 17-22 3s"])
def test_an_undone_move_is_a_variation_in_every_mode(mode, undoing):
    scene = Scene(mode=mode).play(GAME).do(undoing).play("22-18")
    expected = "1. 11-15 23-19 2. 8-11 22-18 (2... 22-17 {Taken back at the table.}) *"
    assert text(scene.referee.game) == text(closed(scene)) == expected


def test_a_line_that_is_played_again_is_no_variation():
    scene = Scene().play(GAME).do(BACK_TWO).play("8-11")
    assert "(2. 8-11 22-17 {" in text(scene.referee.game)
    assert "(" not in text(scene.play("22-17").referee.game)


def test_a_correction_keeps_the_line_that_it_replaces():
    scene = Scene().play("11-15 22-18 15x22").do("!correct_2_22-17")
    assert "(1... 22-18 2. 15x22 {" in text(scene.referee.game)


@pytest.mark.parametrize(
    ("mode", "plies", "analysis"),
    [
        ("record", 0, True),
        ("record", 8, True),
        ("tournament", 2, True),
        ("record", 9, False),
        ("club", 2, False),
        ("coach", 0, False),
    ],
)
def test_a_rewind_is_analysis_unless_it_gets_well_past_the_end(mode, plies, analysis):
    tried = " ".join(OTHER_LINE.split()[:plies])
    scene = Scene(mode=mode).play(GAME).do(BACK_TWO).play(tried)
    new_line = f"11-15 23-19 {tried}".strip()
    assert scene.moves == new_line
    assert moves(closed(scene)) == (GAME if analysis else new_line)
    assert ("as first played" in closed(scene).comment) == analysis
    lines = {moves(variation.game) for variation in variations_of(closed(scene))}
    assert lines == ({new_line} if analysis and plies else set() if analysis else {GAME})


def test_a_rewind_by_command_is_no_analysis():
    scene = Scene(mode="record").play(GAME).do(f"!takeback !takeback {BACK_TWO}").play("9-13")
    assert moves(closed(scene)) == "11-15 23-19 9-13"


def test_a_result_given_after_the_analysis_is_the_games():
    scene = Scene(mode="record").play(GAME).do(BACK_TWO).play("9-13").do("!resign_white")
    assert (moves(closed(scene)), closed(scene).outcome) == (GAME, (Side.BLACK, "resignation"))


def test_a_win_that_is_found_in_analysis_is_not():
    scene = Scene("W:W22:B10,1", mode="record").play("22-17 1-5 17-13").do("13-17 1s 5-1 3s")
    assert scene.play("1-6 17-14 10x17").referee.game.outcome == Outcome(Side.BLACK, "no_pieces")
    assert (moves(closed(scene)), closed(scene).outcome) == ("22-17 1-5 17-13", None)


def test_nobody_is_accused_in_analysis():
    scene = Scene(mode="tournament").play(GAME).do(BACK_TWO).from_here().do("22-17 9s 15-11 9s")
    assert not scene.named("fault")


def test_a_piece_going_home_is_called_live_and_is_kept_beside_the_game():
    scene = Scene("B:WK14,19:B16,20").play("16x23").do("14-9 1s")
    assert scene.moves == "16x23 14-9"
    for square in sorted(scene.occupied ^ Position.start().occupied):
        scene.do(f"{'-' if square in scene.occupied else '+'}{square}")
    [started] = scene.named("new_game")
    assert "second look" in started.last_game.comment
    assert "1. 16x23 (1. 16x23 14-9 {Called at the table" in text(started.last_game)


def test_a_game_that_is_undone_move_by_move_to_the_start_is_kept():
    game = simulate_game(TIDY, 1, plies=14)
    for move in game.moves[::-1]:
        game.hands.wait((600, 900))
        game.hands.take_back(move)
    referee = Referee()
    calls = [call for item in readings(game.hands) for call in referee.handle(item)]
    assert calls[-1].last_game.moves == game.moves


@pytest.mark.parametrize("rest", ["0.1s", "9s"])
def test_a_fault_at_the_end_reaches_the_record(rest):
    scene = Scene().play("9-14 23-18").do(f"5-9 {rest}")
    assert "23-18 {Black plays 5-9 (missed jump).} *" in text(closed(scene))
    assert "missed" not in write_pdn(scene.referee.game)


@pytest.mark.parametrize("script", ["27-18 0.5s", "-27 1s", "+18 0.01s"])
def test_a_recording_that_stops_in_mid_move_accuses_nobody(script):
    assert not closed(Scene("W:W27,30:B4,15,23").do(script)).comment


def test_a_fault_that_was_put_right_is_noted():
    scene = Scene("B:W18,24,32:B5,14").do("5-9 3s 9-5 3s").play("14x23")
    assert text(closed(scene)) == "{Black plays 5-9 (missed jump). It is put right.} 1. 14x23 *"


def test_moves_keep_their_numbers_after_several_condoned_faults():
    scene = Scene("B:W18,24,32:B1,14").do("1-5 3s 24-20 3s 5-9 3s 32-28 3s 14-23 -18 3s")
    assert text(closed(scene)).endswith("2... 32-28 3. 14x23 *")


def test_a_move_out_of_turn_keeps_its_place_though_it_is_answered_at_once():
    scene = Scene().play("11-15 23-19").do("22-17 0.6s 8-11 3s 25-22 3s 4-8 3s 17-13 3s")
    assert scene.moves == "11-15 23-19 8-11 25-22 4-8 17-13"
    assert "{White plays 22-17 (out of turn).} 2. 8-11 25-22 3. 4-8" in text(closed(scene))


@settings(max_examples=15)
@given(st.integers(0, 10_000), st.sampled_from(Mode))
def test_every_final_move_is_somewhere_in_the_record(seed, mode):
    referee, line, played = Referee(Terms(mode=mode)), [], set()
    for item in readings(simulate_game(MESSY, seed, plies=30).hands):
        for call in referee.handle(item):
            if call.name == "final":
                line[call.ply - 1 :] = [call.move]
                played.add(tuple(line))
    [read] = read_pdn(write_pdn(referee.second_look().game))
    kept = [read.game.moves, *(variation.game.moves for variation in variations_of(read.game))]
    assert all(any(tuple(each[: len(line)]) == line for each in kept) for line in played)
