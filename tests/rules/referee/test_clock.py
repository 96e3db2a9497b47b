import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import Move, Side, Times
from rules.referee import ClockReading, Restart, TimeControl, TimeControlError
from rules.referee.clock import Clock
from tests.rules.referee.scene import Scene

BLACK, WHITE = Side.BLACK, Side.WHITE
CONTROLS = ["60", "60+3", "3/20", "2/20:3/10:15+2", "30d5", "30b5", "60,20+1", "move10+5", "*30"]


def left_after(control, turns):
    """Black's time in seconds after each of his turns. White takes a second a move."""
    clock, t, left = Clock(TimeControl.parse(control)), 0, []
    for move, seconds in enumerate(turns, 1):
        for side, ms in ((BLACK, seconds * 1000), (WHITE, 1000)):
            clock.start_turn(t, side)
            t += ms
            clock.end_turn(t, side, move)
        left.append(clock.left(BLACK, t) / 1000)
    return left


@pytest.mark.parametrize(
    ("control", "turns", "left"),
    [
        ("60", [10, 20], [50, 30]),
        ("60+3", [10, 1], [53, 55]),
        ("2/60", [10, 10, 5, 5], [50, 100, 95, 150]),
        ("2/60:30+5", [10, 10, 1], [50, 70, 74]),
        ("60d5", [3, 8], [60, 57]),
        ("60b5", [3, 8], [60, 57]),
        ("old-law", [200, 10], [160, 350]),
        ("*60", [10], [51]),
    ],
)
def test_each_kind_of_control(control, turns, left):
    assert left_after(control, turns) == left


def test_a_simple_delay_puts_off_the_flag_and_a_bronstein_delay_does_not():
    flags = [Scene(clock=text).do("11-15 99s").named("flag")[0].t for text in ("10d5", "10b5")]
    assert flags == [16_000, 11_000]


@given(
    st.sampled_from(CONTROLS),
    st.lists(st.tuples(st.integers(0, 9000), st.sampled_from("mmmmpa")), max_size=40),
)
def test_time_used_and_time_left_add_up_to_time_given(text, happenings):
    """The sums on the right are kept here, from the control's definition, not by the clock."""
    control = TimeControl.parse(text)
    clock, t, side, this_turn = Clock(control), 0, BLACK, 0
    periods = {each: list(control.periods(each)) for each in Side}
    given_ = {each: periods[each][0].time + (periods[each][0].grace or 0) for each in Side}
    used, moves, in_period = (dict.fromkeys(Side, 0) for _ in range(3))
    clock.start_turn(t, side)
    for ms, happening in happenings:
        period = periods[side][0]
        t += ms
        if not clock.paused:
            free = max(0, min(ms, period.delay - this_turn))
            spent = min(ms, given_[side] + free - used[side])
            used[side], this_turn = used[side] + spent, this_turn + spent
            given_[side] += free
            given_[side.opponent] += spent * period.sandglass
        if happening == "p":
            clock.set_paused(t, not clock.paused)
        elif happening == "a":
            clock.set_left(t, side, clock.left(side, t) + 2000)
            given_[side] += 2000
        else:
            moves[side], in_period[side] = moves[side] + 1, in_period[side] + 1
            clock.end_turn(t, side, moves[side])
            given_[side] += period.increment + min(this_turn, period.bronstein)
            if in_period[side] == period.moves:
                periods[side], in_period[side] = periods[side][1:] or periods[side], 0
                given_[side] += periods[side][0].time
            side, this_turn = side.opponent, 0
            clock.start_turn(t, side)
            if period.grace:
                given_[side] = used[side] + period.time + period.grace
        for each in Side:
            assert clock.left(each, t) >= 0
            assert (clock.used(each, t), clock.given(each, t)) == (used[each], given_[each])
            assert used[each] + clock.left(each, t) == given_[each]


@pytest.mark.parametrize("text", ["", "5 min", "0", "0/60", "60:30", "1,2,3", "300+", "?", "5:00"])
def test_a_control_that_cannot_be_read_gets_examples(text):
    with pytest.raises(TimeControlError, match=r"300\+3.*30/3600"):
        TimeControl.parse(text)


@pytest.mark.parametrize(
    ("text", "tags"),
    [
        (" 300 + 3", {"TimeControl": "300+3"}),
        ("ACF", {"TimeControl": "30/3600"}),
        ("300d5", {"TimeControl": "?", "Clock": "300d5"}),
        ("600,300", {"TimeControl": "?", "TimeControlBlack": "600", "TimeControlWhite": "300"}),
    ],
)
def test_the_record_says_the_control_in_pdns_own_syntax(text, tags):
    assert Scene(clock=text).referee.game.tags == tags


def test_with_no_lever_the_first_move_starts_the_other_clock():
    scene = Scene(clock="60+2").do("30s 11-15 4s 23-19 1s")
    assert scene.status.clocks == Times(61_000, 57_500, BLACK)
    clocks = [ply.clocks for ply in scene.referee.game.entries]
    assert clocks == [Times(62_000, 60_000, WHITE), Times(62_000, 57_500, BLACK)]


def test_the_flag_carries_its_exact_time_and_ends_the_game():
    scene = Scene(clock="10").do("11-15")
    assert scene.wait(5).referee.deadline == 11_000
    calls = [(call.name, call.t) for call in scene.wait(60).events[-2:]]
    assert calls == [("flag", 11_000), ("game_over", 11_000)]
    assert scene.status.clocks == Times(10_000, 0, None)


def test_the_flag_may_be_left_to_the_arbiter():
    scene = Scene(clock="10", flag_ends_game=False).do("11-15 60s !clock_white_+5 60s")
    assert [call.t for call in scene.named("flag")] == [11_000, 66_000]
    assert not scene.referee.game.outcome


def test_a_winning_move_stops_the_clock_before_it_is_final():
    scene = Scene("B:W18:B14", clock="0.5").do("14-23 -18 9s")
    assert scene.calls == ["move black 14x23", "game_over black no_pieces"]


def test_the_old_law_calls_time_and_gives_one_minute_more():
    calls = Scene(clock="old-law").do("11-15 999s").events[2:4]
    assert [(call.name, call.t) for call in calls] == [("time", 301_000), ("flag", 361_000)]
    only_jump = Scene(clock="old-law").do("11-15 22-18 999s")
    assert only_jump.named("flag")[0].t == 122_000


def test_a_lever_ends_the_turn_and_makes_the_move_final():
    scene = Scene(clock="20+3").do("1s !press_black 1s !press_white !press_white 2s 11-15")
    assert scene.status.clocks == Times(17_500, 20_000, BLACK)
    scene.do("0.2s !press_white !press_black !press_black")
    assert [call.t for call in scene.named("final")] == [scene.t]
    assert scene.referee.game.entries[0].clocks == Times(20_300, 20_000, WHITE)


def test_a_press_with_no_move_is_pointed_out_and_earns_nothing():
    scene = Scene(clock="20+3").do("!press_white 1s !press_black 1s !press_white")
    assert [call.kind for call in scene.named("reminder")] == ["move"]
    assert scene.status.clocks == Times(19_000, 19_000, BLACK)


@pytest.mark.parametrize("then", ["4s", "23-19"])
def test_a_move_with_no_press_is_pointed_out_and_the_clock_runs_on(then):
    scene = Scene(clock="20").do(f"!press_white 11-15 {then}")
    assert [call.kind for call in scene.named("reminder")] == ["press"]
    assert scene.status.clocks.running is BLACK


def test_the_lever_is_turned_round_with_the_board():
    scene = Scene(clock="20").do("!press_black 22-18 !press_white 2s")
    assert scene.status.clocks == Times(19_000, 18_000, WHITE)


def test_a_takeback_returns_no_time_and_a_move_made_again_earns_no_more():
    scene = Scene(clock="60+5").do("11-15 23-19 2s 19-23 2s")
    assert scene.status.clocks == Times(62_000, 62_500, WHITE)
    assert scene.do("22-18").status.clocks == Times(62_000, 62_000, BLACK)


def test_the_offenders_clock_runs_until_a_fault_is_answered_in_hindsight():
    scene = Scene("W:W23,24,32:B5,14", clock="60").do("23-18 5-9 5s")
    assert scene.status.clocks == Times(54_000, 60_000, BLACK)
    assert scene.do("24-20").status.clocks == Times(59_000, 54_500, BLACK)


def test_a_pause_stops_the_clock():
    scene = Scene(clock="10").do("11-15 2s !pause 99s !resume 1s")
    assert scene.status.clocks == Times(10_000, 7000, WHITE)


def test_after_a_restart_the_clock_stands_until_play_goes_on():
    scene = Scene(clock="10").do("11-15 2s")
    scene.give(Restart(scene.t)).show().do("99s")
    assert (scene.status.paused, scene.status.clocks) == (True, Times(10_000, 8000, None))
    assert scene.do("23-19 1s").status.clocks == Times(9000, 8000, BLACK)


@pytest.mark.parametrize(("on_clock", "clocks"), [(False, (59, 60)), (True, (61, 61))])
def test_ballot_moves_count_only_if_the_terms_say_so(on_clock, clocks):
    ballot = (Move((9, 13)), Move((21, 17)))
    scene = Scene(clock="60+2", ballot=ballot, ballot_on_clock=on_clock).do("9-13 21-17 1s")
    assert scene.status.clocks == Times(clocks[0] * 1000, clocks[1] * 1000, BLACK)


def test_a_physical_clock_overrules_our_count_and_calls_the_flag():
    scene = Scene(clock="600").give(ClockReading(0, 1000, 9000, BLACK)).do("2s")
    assert scene.calls == []
    scene.give(ClockReading(scene.t, 0, 9000, None, BLACK))
    assert scene.calls == ["flag black", "game_over white time"]


def test_when_a_physical_clock_falls_silent_our_count_goes_on():
    scene = Scene().give(ClockReading(0, 5000, 9000, BLACK)).do("9s")
    assert [call.t for call in scene.named("flag")] == [5000]


def test_a_physical_clock_that_still_shows_a_withdrawn_flag_does_not_end_the_game_again():
    scene = Scene(clock="600").give(ClockReading(0, 0, 9000, None, BLACK)).do("1s !reopen")
    scene.give(ClockReading(scene.t, 0, 9000, None, BLACK)).do("1s")
    assert scene.calls == ["flag black", "game_over white time", "reopened"]
    scene.give(ClockReading(scene.t, 5000, 9000, BLACK)).do("1s")
    scene.give(ClockReading(scene.t, 0, 9000, None, BLACK))
    assert len(scene.named("game_over")) == 2
