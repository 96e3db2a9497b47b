import pytest

from firmware_bridge.speech import Script, spoken
from rules import Move, Side
from rules import referee as calls
from rules.referee.events import FaultFacts
from tests.firmware_bridge.bench import MUST_JUMP, START, status

BLACK, WHITE = Side
NAMES = {BLACK: "Red", WHITE: "Maria"}
[JUMP] = MUST_JUMP.legal_moves
MOVED = calls.Moved(0, WHITE, Move((22, 18)), MUST_JUMP)
FINAL = calls.Final(0, 2, WHITE, MOVED.move)
MUST = calls.JumpRequired(0, BLACK, (JUMP,))
REPLY = calls.Moved(0, BLACK, JUMP, MUST_JUMP.play(JUMP))
FAULT = calls.Fault(
    0, BLACK, calls.FaultKind.MISSED_JUMP, "", FaultFacts(Move((9, 13)), due=(JUMP,))
)


def said(*events, t=0):
    script = Script()
    for event in events:
        script.hear([event], status(names=NAMES))
    return list(iter(lambda: script.next_words(t), None))


@pytest.mark.parametrize(
    ("event", "words"),
    [
        (FINAL, "Maria: 22 to 18."),
        (
            calls.Final(0, 9, BLACK, Move((15, 22, 29), (18, 25)), crowned=True),
            "Red: 15 takes 22, then 29. King!",
        ),
        (MUST, "Red must jump: 15 takes 22."),
        (FAULT, "Red has missed a jump. Put the piece on 13 back on 9, and play 15 takes 22."),
        (calls.GameOver(0, BLACK, "resignation"), "Red wins: Maria resigns."),
    ],
)
def test_words(event, words):
    assert spoken(event, NAMES) == words


def test_nothing_is_said_of_a_move_that_may_yet_change():
    assert said(MOVED, calls.Crowned(0, WHITE, 1), MUST) == []


def test_a_forced_jump_follows_the_final_move():
    assert said(MOVED, MUST, FINAL) == ["Maria: 22 to 18.", "Red must jump: 15 takes 22."]


def test_a_jump_in_a_set_up_position_waits_for_nothing():
    assert said(MUST) == ["Red must jump: 15 takes 22."]


def test_an_earlier_move_becoming_final_does_not_release_the_jump():
    assert said(MOVED, MUST, calls.Final(0, 1, BLACK, Move((11, 15)))) == ["Red: 11 to 15."]


def test_a_jump_that_has_been_made_is_not_asked_for():
    assert said(MOVED, MUST, FINAL, REPLY) == ["Maria: 22 to 18."]


def test_a_jump_goes_with_the_call_that_is_revised():
    other = Move((22, 17))
    revised = [calls.Revised(0, 2, other, START), calls.Final(0, 2, WHITE, other)]
    assert said(MOVED, MUST, *revised) == ["Maria: 22 to 17."]


def test_a_takeback_drops_the_move_and_frees_the_next_jump():
    assert said(MOVED, FINAL, REPLY, calls.TakenBack(0, MUST_JUMP, 2), MUST) == [
        "Taken back. Red to move.",
        "Red must jump: 15 takes 22.",
    ]


def test_a_fault_replaces_the_jump_and_is_dropped_once_put_right():
    assert said(MUST, FAULT) == [spoken(FAULT, NAMES)]
    assert said(MUST, FAULT, calls.Compelled(0, MUST_JUMP)) == ["Put right. Red to move."]


def test_in_blitz_only_the_last_move_of_each_player_is_said():
    finals = [calls.Final(0, n, (BLACK, WHITE)[n % 2], Move((n, n + 4))) for n in range(1, 20)]
    assert said(*finals) == ["Red: 18 to 22.", "Maria: 19 to 23."]


def test_old_news_is_dropped_but_the_result_is_not():
    over = calls.GameOver(0, None, "agreement")
    assert said(FINAL, over, t=60_000) == ["The game is drawn: by agreement."]


def test_words_that_were_given_are_said_as_written_however_late():
    assert said(calls.Said(0, "Zoë leads 3-1"), REPLY, t=60_000) == ["Zoë leads 3-1"]
