import random

import pytest

from crownhead.bringup.examination import examine_leds, examine_switches, glance
from crownhead.bringup.ghosts import widest_trial
from crownhead.bringup.guide import Choice
from crownhead.bringup.layout import layout_of
from crownhead.bringup.probe import open_probe
from crownhead.settings import Settings
from crownhead.simulator.pins import MockBoard
from crownhead.simulator.strip import MockStrip
from rules import Board
from tests.crownhead.bringup.builder import Builder, instant, named, shuffled

BOARD = Board(8)
KINDS = {"dead": "dead", "stuck": "stuck", "loose": "flickering", "restless": "flickering"}


def examined(settings=None, *, squares=None, no_diodes=(), **faults):
    with instant(settings, squares=squares, no_diodes=no_diodes) as (mock, probe, layout):
        for fault, where in faults.items():
            getattr(mock, fault).update(where)
        builder = Builder(mock)
        findings = builder.follow(examine_switches(layout), probe)
    assert max(len(prompt.squares) for prompt in builder.prompts) <= layout.pieces
    return findings


def plant(seed, size=8):
    """A random wiring with one fault of each kind: what is found, and what should be."""
    order = shuffled(Board(size).squares, seed)
    ghost, *others = random.Random(seed).sample(order, 5)
    faults = {fault: {square} for fault, square in zip(KINDS, others, strict=True)}
    planted = {"ghosting": {ghost}}
    for fault, where in faults.items():
        planted.setdefault(KINDS[fault], set()).update(where)
    variant = "international" if size == 10 else "english"
    settings = {"game": {"variant": variant}, "matrix": {"squares": order}}
    return named(examined(settings, squares=order, no_diodes=[ghost], **faults)), planted


def test_a_sound_board():
    (finding,) = examined()
    assert (finding.level, finding.text) == ("ok", "All 32 switches and their diodes work.")


@pytest.mark.parametrize(("seed", "size"), [*((seed, 8) for seed in range(8)), (8, 10)])
def test_every_planted_fault_is_named_and_nothing_else(seed, size):
    found, planted = plant(seed, size)
    assert found == planted


@pytest.mark.parametrize("bridged", [{1}, {32}, {6, 7, 19}])
def test_the_diode_is_blamed_and_not_the_ghost(bridged):
    assert named(examined(no_diodes=bridged)) == {"ghosting": bridged}


def test_stuck_switches_that_complete_a_ghost_are_no_short():
    assert named(examined(stuck={2, 5}, no_diodes={1})) == {"stuck": {2, 5}, "ghosting": {1}}


def test_a_strong_magnet_that_closes_two_switches():
    with instant() as (mock, probe, layout):
        switch = mock.switch
        mock.switch = lambda n, *how: [switch(each, *how) for each in {n, 14 if n == 10 else n}]
        assert named(Builder(mock).follow(examine_switches(layout), probe)) == {"shorted": {10}}


def test_four_patterns_try_every_diode():
    sound = {(row, column) for row in range(8) for column in range(4)}
    untried, patterns = set(sound), 0
    while trial := widest_trial(untried, sound, 24):
        untried, patterns = untried - set(trial.diodes), patterns + 1
    assert not untried
    assert patterns <= 4


@pytest.mark.parametrize(
    ("faults", "start"),
    [
        ({"dead": {5, 6, 7, 8}}, "The row on GPIO 6 is dead"),
        ({"stuck": set(range(2, 33, 4))}, "The column on GPIO 23 is stuck"),
        ({"dead": set(BOARD.squares)}, "No switch senses a piece"),
        ({"dead": {7}}, "Square 7 (row GPIO 6, column GPIO 24) is dead"),
    ],
)
def test_a_fault_is_told_by_its_wire(faults, start):
    (finding,) = examined(**faults)
    assert finding.text.startswith(start)


def test_wires_that_have_changed_places():
    assert named(examined(squares=[2, 1, *range(3, 33)])) == {"misplaced": {1, 2}}


def test_a_slip_of_the_hand_is_no_fault():
    with instant() as (mock, probe, layout):
        builder = Builder(mock)
        builder.slips = {9: 13}
        assert named(builder.follow(examine_switches(layout), probe)) == {}
    assert any("Another switch closed" in prompt.text for prompt in builder.prompts)


def test_ending_early_is_no_clean_bill():
    with instant() as (mock, probe, layout):
        builder = Builder(mock)
        builder.obey = lambda prompt: Choice.END if prompt.squares else Choice.DONE
        (finding,) = builder.follow(examine_switches(layout), probe)
    assert (finding.level, finding.kind) == ("note", "untested")


def test_a_glance_through_the_real_driver():
    settings = Settings()
    with MockBoard(BOARD, [3, 9]) as mock, open_probe(settings) as probe:
        mock.restless.add(20)
        builder = Builder(mock, wait=mock.wait_for_scans)
        closed, flickering = builder.follow(glance(layout_of(settings)), probe)
    assert closed.squares == (3, 9)
    assert named([flickering]) == {"flickering": {20}}


@pytest.mark.parametrize(("working", "level"), [(32, "ok"), (20, "fault")])
def test_the_leds(working, level):
    settings, strip = Settings.model_validate({"leds": {}}), MockStrip(BOARD.squares[:working])
    with MockBoard(BOARD) as mock, open_probe(settings, lambda _: strip) as probe:
        builder = Builder(mock, lambda: strip.lit)
        (finding,) = builder.follow(examine_leds(layout_of(settings)), probe)
    assert finding.level == level
