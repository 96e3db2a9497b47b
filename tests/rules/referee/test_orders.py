"""Commands, as people type them."""

import pytest

from rules import Outcome, Position, Side, Times, read_fen
from rules.referee import AdjustClock, CommandError, NewGame, Resign, parse_command
from tests.rules.referee.scene import Scene


@pytest.mark.parametrize(
    ("text", "command"),
    [
        ("  Resign   black ", Resign(7, Side.BLACK)),
        ("new game", NewGame(7)),
        ("new b:w18:b14", NewGame(7, "B:W18:B14")),
        ("clock white -1:30", AdjustClock(7, Side.WHITE, -90_000, relative=True)),
    ],
)
def test_commands_are_read_in_any_case(text, command):
    assert parse_command(text, 7) == command


@pytest.mark.parametrize(
    ("text", "help_"),
    [("resing", "try RESIGN"), ("resign red", "BLACK or WHITE"), ("clock 5", "CLOCK BLACK 5:00")],
)
def test_a_wrong_command_is_answered_with_the_right_one(text, help_):
    with pytest.raises(CommandError, match=help_):
        parse_command(text, 0)


@pytest.mark.parametrize(
    ("command", "outcome"),
    [
        ("!resign", Outcome(Side.BLACK, "resignation")),
        ("!resign_black", Outcome(Side.WHITE, "resignation")),
        ("!draw", Outcome(None, "agreement")),
        ("!draw !result_white", Outcome(Side.WHITE, "arbiter")),
    ],
)
def test_ending_a_game(command, outcome):
    scene = Scene().do(f"11-15 {command} 23-19 9s")
    assert (scene.referee.game.outcome, scene.moves) == (outcome, "11-15")


@pytest.mark.parametrize(
    "script", ["!takeback", "!resume", "!claim", "!huff", "!accept", "!clock_black_60", "!new_x"]
)
def test_a_command_that_cannot_be_granted_changes_nothing(script):
    scene = Scene()
    before = scene.status
    assert [call.name for call in scene.do(script).events] == ["refused"]
    assert scene.status == before


def test_a_takeback_by_command_lights_the_way_back_and_is_not_played_again():
    scene = Scene().play("11-15 22-18 15x22").from_here().do("!takeback !takeback 30s")
    assert (scene.calls, scene.moves) == (["takeback", "takeback"], "11-15")
    assert scene.status.to_fill == {15}
    assert scene.do("+15 3s").play("23-19").moves == "11-15 23-19"


def test_a_takeback_reopens_a_finished_game():
    scene = Scene("B:W18:B14").play("14x23").do("!takeback 23-14 +18 3s")
    assert (scene.referee.game.outcome, scene.moves) == (None, "")
    assert len(scene.play("14x23").named("game_over")) == 2


def test_nothing_is_called_in_a_pause_and_nothing_is_lost():
    scene = Scene().play("11-15").from_here().do("!pause 22-18 3s 18-22 3s 23-19 3s 8-11 9s")
    assert scene.calls == ["paused"]
    assert scene.do("!resume").moves == "11-15 23-19 8-11"


def test_accepting_a_fault_condones_it():
    scene = Scene("B:W18,32:B5,14").do("5-9 3s !accept")
    assert scene.calls[-1] == "condoned"
    assert scene.referee.game.position.fen == "W:W18,32:B9,14"


def test_accepting_the_board_as_it_stands():
    scene = Scene("B:W31,32:B1,K2,3").do("-3 0.02s -2 +6 9s !accept")
    assert scene.status.position.fen == "W:W31,32:B1,K6"
    assert scene.do("+20 3s !accept").calls[-1].endswith("add the FEN")
    assert scene.do("!accept_B:W20,31,32:B1,K6").play("6-10").moves == "6-10"


def test_a_camera_can_accept_any_position():
    problem = read_fen("B:W14,K20,27:B9,K32")
    scene = Scene().photograph(problem, kings=frozenset({20, 32})).do("!accept")
    assert scene.status.position == problem


def test_a_huff_by_command_lights_the_piece():
    scene = Scene("B:W18,32:B5,14", "classic").do("5-9 3s")
    assert scene.status.huffable == {14}
    assert scene.do("!huff").status.to_clear == {14}
    assert scene.do("-14 3s").play("32-28").calls[1:] == ["huff 14", "move white 32-28"]


def test_correcting_a_move_keeps_the_later_ones():
    scene = Scene().play("11-15 22-17 9-13").from_here().do("!correct_1_11-16")
    assert scene.calls == ["revised 1 11-16", "revised 2 22-17", "revised 3 9-13"]
    assert (scene.status.to_clear, scene.status.to_fill) == ({15}, {16})
    assert scene.do("!correct_2_11-15").calls[-1].startswith("refused 11-15")


def test_a_new_game_closes_the_last():
    [started] = Scene().play("11-15").do("!new 22-18 3s").named("new_game")
    assert (started.position, len(started.last_game.moves)) == (Position.start(), 1)


@pytest.mark.parametrize("ending", ["!resign", "!draw", "!result_white"])
def test_reopening_withdraws_the_result_and_keeps_every_move(ending):
    scene = Scene(clock="60").do(f"11-15 22-18 2s {ending} 30s").from_here().do("!reopen 1s")
    assert (scene.calls, scene.moves) == (["reopened"], "11-15 22-18")
    assert scene.referee.game.outcome is None
    assert scene.status.clocks == Times(57_000, 59_000, Side.BLACK)
    assert scene.named("jump_required")


def test_moves_made_before_the_mistaken_result_was_noticed_are_kept_too():
    scene = Scene().play("11-15").do("!resign").play("23-19 8-11 22-17 9-13").do("!reopen 3s")
    assert scene.moves == "11-15 23-19 8-11 22-17 9-13"


def test_time_added_after_a_flag_offers_to_reopen():
    scene = Scene(clock="10").do("11-15 60s").from_here().do("!clock_black_+5")
    assert not scene.named("reminder")
    assert [call.kind for call in scene.do("!clock_white_+30").named("reminder")] == ["reopen"]
    assert scene.do("!reopen 2s").status.clocks == Times(15_000, 28_000, Side.WHITE)
    assert scene.do("30s").referee.game.outcome == Outcome(Side.BLACK, "time")


def test_a_flag_that_is_withdrawn_does_not_fall_again_at_once():
    scene = Scene(clock="10").do("11-15 60s !reopen 5s 23-19 1s")
    assert (scene.referee.game.outcome, scene.moves) == (None, "11-15 23-19")


def test_only_a_result_that_people_gave_can_be_withdrawn():
    assert "no result" in Scene().do("!reopen").calls[0]
    assert "take the last move back" in Scene("B:W18:B14").play("14x23").do("!reopen").calls[-1]


@pytest.mark.parametrize("lever", [True, False])
def test_after_a_correction_the_side_to_move_has_the_clock(lever):
    script = "!press_white 11-15 !press_black 22-18 !press_white 15-22 -18 !press_black 3s"
    scene = Scene(clock="180+2", lever=lever).do(script if lever else "11-15 22-18 15-22 -18 3s")
    before = scene.status.clocks
    assert scene.do("!correct_2_22-17").moves == "11-15 22-17"
    assert scene.status.clocks == before._replace(running=Side.BLACK)


def test_a_correction_keeps_the_times_of_the_moves():
    scene = Scene(clock="180+2").play("11-15 22-17 9-13 24-20")
    before, clocks = scene.referee.game.entries, scene.status.clocks
    after = scene.do("!correct_1_11-16").referee.game.entries
    assert after[1:] == before[1:]
    assert (after[0].t, after[0].clocks) == (before[0].t, before[0].clocks)
    assert scene.status.clocks == clocks
