from itertools import pairwise

import pytest

from crownhead.simulator.dgt import Quirks
from firmware_bridge.dgt.decoder import Decoder
from firmware_bridge.dgt.follow import ClockFollower
from firmware_bridge.dgt.lever import ClockLever
from firmware_bridge.dgt.messages import ClockSide, ClockTimes, Face
from firmware_bridge.dgt.notices import Notices
from rules import Side
from rules.referee import ClockReading, Notice, Press

BLACK, WHITE = Side
LEFT, RIGHT = ClockSide


def follow(frames):
    """The inputs for these frames, one a second, with Black on the left."""
    inputs = []
    follower = ClockFollower(inputs.append, Notices(inputs.append), ClockLever(inputs.append, LEFT))
    for second, times in enumerate(frames):
        follower.see(times, second * 1000)
    return inputs


def shown(reading):
    return reading.black, reading.white, reading.running, reading.flag


@pytest.mark.parametrize("new_turn_bits", [False, True])
@pytest.mark.parametrize("black_side", ["left", "right"])
def test_a_game_on_the_clock(bench, black_side, new_turn_bits):
    table = bench(black_side=black_side, quirks=Quirks(new_turn_bits=new_turn_bits), wait=0)
    table.dgt.set_clock(60, 3, increment=2)
    table.run(1500)
    for side, ms in [(WHITE, 1000), (BLACK, 5000)]:
        table.dgt.press(side)
        table.run(ms + 200)
    assert [press.side for press in table.sent(Press)] == [WHITE, BLACK]
    assert [shown(reading) for reading in table.sent(ClockReading)] == [
        (60_000, 3000, None, None),
        (60_000, 3000, BLACK, None),
        (59_000, 3000, BLACK, None),
        (61_000, 3000, WHITE, None),
        (61_000, 2000, WHITE, None),
        (61_000, 1000, WHITE, None),
        (61_000, 0, None, WHITE),
    ]


def test_the_run_button_stops_the_count(bench):
    table = bench()
    table.dgt.set_clock(60, 60)
    table.dgt.press(WHITE)
    table.run(1500)
    table.dgt.push("run")
    table.run(6000)
    assert shown(table.inputs[-1]) == (59_000, 60_000, None, None)
    assert table.notices == []


def test_a_clock_in_its_delay_is_not_taken_for_silent():
    readings = follow([ClockTimes(Face(60), Face(60), True, LEFT)] * 7)
    assert [reading.t for reading in readings] == [0, 2000, 4000, 6000]


def test_the_falling_time_overrules_the_lever():
    frames = [ClockTimes(Face(60), Face(right), True, LEFT) for right in (60, 59, 58)]
    inputs = follow([*frames, ClockTimes(Face(60), Face(58), True, RIGHT)])
    assert inputs[-3:] == [
        ClockReading(2000, 60_000, 58_000, WHITE),
        Press(3000, WHITE),
        ClockReading(3000, 60_000, 58_000, BLACK),
    ]
    assert Press not in map(type, inputs[:-2])


def test_a_flag_between_periods_is_left_to_the_arbiter():
    frames = [ClockTimes(Face(left, period_flag=True), Face(9), True, LEFT) for left in (900, 899)]
    notice, *readings = follow(frames)
    assert isinstance(notice, Notice)
    assert [reading.flag for reading in readings] == [None, None]


@pytest.mark.parametrize(("name", "presses"), [("game-1", 57), ("game-2", 98)])
def test_real_clocks(shared_data, name, presses):
    messages = Decoder().feed((shared_data / "dgt" / f"{name}.bin").read_bytes())
    inputs = follow(each for each in messages if isinstance(each, ClockTimes))
    assert sum(isinstance(each, Press) for each in inputs) == presses
    for before, after in pairwise(inputs):
        if isinstance(after, Press):
            assert after.side is before.running
        elif isinstance(before, ClockReading):
            assert after.black >= before.black or after.running is BLACK
            assert after.white >= before.white or after.running is WHITE
