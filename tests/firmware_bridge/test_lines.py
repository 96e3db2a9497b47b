import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from firmware_bridge.lines import (
    LONGEST_LINE,
    LineReader,
    encode,
    event_line,
    legal_lines,
    state_lines,
)
from rules import VARIANTS, DrawReason, Move, Outcome, Side, Times, read_fen
from rules import referee as calls
from tests.firmware_bridge.bench import MUST_JUMP, START, status

MISSED = calls.Fault(0, Side.BLACK, calls.FaultKind.MISSED_JUMP, "Put it back.")


@pytest.mark.parametrize(
    ("event", "line"),
    [
        (calls.Moved(0, Side.WHITE, Move((22, 18)), MUST_JUMP), b"MOVE WHITE 22-18"),
        (calls.JumpRequired(0, Side.BLACK, MUST_JUMP.legal_moves), b"JUMP_REQUIRED BLACK 15x22"),
        (calls.Revised(0, 3, Move((1, 10, 19), (6, 15)), START), b"REVISED 3 1x10x19"),
        (calls.Crowned(0, Side.BLACK, 29), b"KING BLACK 29"),
        (MISSED, b"FAULT BLACK MISSED_JUMP"),
        (calls.GameOver(0, None, DrawReason.REPETITION), b"GAME_OVER DRAW REPETITION"),
        (calls.GameOver(0, Side.WHITE, "time"), b"GAME_OVER WHITE TIME"),
        (calls.Noticed(0, "name", "Zoë\r\nOK \x1b♛"), b"NOTICE NAME ZOE OK ??"),
    ],
)
def test_lines(event, line):
    assert encode(event_line(event)) == line + b"\r\n"


@given(st.text(), st.integers(1, 300))
def test_any_text_is_one_short_ascii_line(text, times):
    assert re.fullmatch(rb"[ -~]{0,%d}\r\n" % LONGEST_LINE, encode(text * times))


def test_a_long_line_is_cut_between_moves():
    assert set(encode("11x18x25 " * 99).split()) == {b"11x18x25"}


def test_a_long_list_of_legal_moves_takes_several_lines():
    position = read_fen("W:WK1,K2,K3,K4,K47,K48,K49,K50:B5", VARIANTS["international"])
    lines = [encode(line).decode().split() for line in legal_lines(status(position))]
    assert len(lines) > 1
    assert {tuple(line[:2]) for line in lines} == {("LEGAL", "WHITE")}
    assert [move for line in lines for move in line[2:]] == list(map(str, position.legal_moves))


def test_a_finished_game_has_no_legal_moves():
    assert legal_lines(status(outcome=Outcome(None, "agreement"))) == ["legal black"]


def test_the_state_has_all_that_stands():
    shown = status(
        MUST_JUMP,
        jumps=MUST_JUMP.legal_moves,
        fault=MISSED,
        paused=True,
        expected=MUST_JUMP.legal_moves[0],
        outcome=Outcome(Side.WHITE, "resignation"),
        clocks=Times(61_000, 3_600_000),
    )
    assert b"".join(map(encode, state_lines(shown, 5000))).decode().splitlines() == [
        f"STATE BLACK {MUST_JUMP.fen}",
        "JUMP_REQUIRED BLACK 15x22",
        "FAULT BLACK MISSED_JUMP",
        "PAUSED",
        "GAME_OVER WHITE RESIGNATION",
        "EXPECTED 15x22",
        "CLOCK 1:01 1:00:00 STOPPED",
    ]


def test_lines_are_read_as_people_type_them():
    reader = LineReader()
    typed = b"\0new\r\n\r\ndrq\x7faw\rpause\n  \nsta"
    assert [line for byte in typed for line in reader.feed(bytes([byte]))] == [
        "new",
        "draw",
        "pause",
    ]
