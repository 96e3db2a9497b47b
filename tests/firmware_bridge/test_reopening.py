"""Every output follows a result that is withdrawn."""

import pytest

from firmware_bridge.dgt.captions import Captions
from firmware_bridge.lights import lights
from firmware_bridge.lines import encode, event_line, state_lines
from firmware_bridge.speech import Script
from rules import Side
from rules.referee import (
    AdjustClock,
    Reading,
    Referee,
    Reopen,
    Resign,
    Terms,
    Tick,
    TimeControl,
)

NOW = 63_000


@pytest.fixture
def reopened():
    """White's flag has fallen, and at once he has been given time."""
    referee = Referee(Terms(clock=TimeControl.parse("60")))
    start = referee.game.start
    for item in (Reading(0, start.occupied), Reading(900, start.play("11-15").occupied)):
        referee.handle(item)
    referee.handle(Tick(10_000))
    items = (Tick(NOW), AdjustClock(NOW, Side.WHITE, 120_000), Reopen(NOW))
    return referee, [call for item in items for call in referee.handle(item)]


def test_the_voice_does_not_go_on_to_announce_the_result(reopened):
    (referee, calls), script = reopened, Script()
    script.hear(calls, referee.status)
    said = list(iter(lambda: script.next_words(NOW), None))
    assert said == ["The result is withdrawn, and the game goes on."]


def test_the_lights_show_only_the_result_that_stands(reopened):
    referee, calls = reopened
    assert not any(lights(referee.status, calls, t) for t in (NOW, NOW + 500))
    calls += referee.handle(Resign(NOW, Side.BLACK))
    lit = {square for t in (NOW, NOW + 500) for square in lights(referee.status, calls, t)}
    assert lit == referee.status.position.pieces(Side.WHITE)


def test_the_dgt_clock_drops_its_flag(reopened):
    captions = Captions()
    captions.add(reopened[1], NOW)
    assert captions.current(NOW) is None


def test_the_serial_link_says_so_and_its_state_has_no_result(reopened):
    referee, calls = reopened
    assert encode(event_line(calls[-1])) == b"REOPENED\r\n"
    assert state_lines(referee.status, NOW)[1:] == ["clock 1:00 2:00 white"]
