"""The demo's players and its visitor."""

import threading
from contextlib import closing

import pytest

from crownhead.settings_file import SettingsFile
from crownhead.simulator.demo import Demo, SteppedTimeline
from crownhead.simulator.demo_boards import ReedDemoBoard
from crownhead.table import Sitting, Table, Timeline
from crownhead.table_devices import TableDevices
from rules import Piece, Position, Side, read_fen
from rules.referee import Compelled, Fault, GameOver, Moved, Terms
from tests.crownhead.web.tables import until


class Running:
    def __init__(self, start, timeline, held):
        self.table, self.calls, self.pieces = Table(Sitting(Terms(start)), timeline), [], None
        self.demo = Demo(ReedDemoBoard(start, held), self.table)
        self.demo.watch(lambda pieces: setattr(self, "pieces", pieces))
        self.table.attach(self, arbiter=True)
        held.enter_context(closing(TableDevices(self.table, SettingsFile(None)))).connect()
        self._held = held
        self.spawn(self.table.run, self.table.stop)

    def spawn(self, work, stop):
        thread = threading.Thread(target=work)
        thread.start()
        self._held.callback(thread.join)
        self._held.callback(stop)

    def publish(self, events, status):
        self.calls += events

    def moves(self):
        return list(map(str, self.table.status.game.moves))


@pytest.fixture
def running(held):
    return lambda start, timeline: Running(start, timeline, held)


def test_the_players_play_game_after_game(running):
    table = running(read_fen("B:W18:B15"), SteppedTimeline())
    table.spawn(table.demo.play_on, table.demo.stop)
    until(lambda: sum(isinstance(call, GameOver) for call in table.calls) >= 3)
    assert {call.winner for call in table.calls if isinstance(call, GameOver)} == {Side.BLACK}


def test_the_missed_jump_is_shown_long_enough_to_read_and_soon_put_right(running):
    table = running(Position.start(), SteppedTimeline())
    table.spawn(table.demo.play, table.demo.stop)
    until(lambda: sum(isinstance(call, Moved) for call in table.calls) >= 3)
    story = [call for call in table.calls if isinstance(call, Moved | Fault | Compelled)]
    fault, put_right, jump = story[2:5]
    assert (fault.kind, put_right.name, str(jump.move)) == ("missed_jump", "compelled", "15x22")
    assert put_right.t - fault.t > 2000
    assert jump.t < 8000  # Of the first ten seconds, two are for starting up.


def test_a_visitor_may_open_from_the_far_end_and_hand_back(running):
    table = running(Position.start(), Timeline())
    table.demo.tidy()
    table.spawn(table.demo.play_on, table.demo.stop)
    table.demo.touch(24, None)
    table.demo.touch(20, Piece(Side.WHITE))
    until(lambda: table.moves() == ["9-13"])
    until(lambda: table.pieces.get(13) == Piece(Side.BLACK))
    table.demo.hand_back()
    until(lambda: table.moves()[:1] == ["11-15"])
    assert table.pieces is None


def test_taking_over_in_the_middle_of_a_fault_leaves_a_settled_game(running):
    table = running(Position.start(), Timeline())
    table.spawn(table.demo.play, table.demo.stop)
    until(lambda: table.table.status.fault)
    table.demo.tidy()
    assert (table.table.status.fault, table.moves()) == (None, ["11-15", "22-18"])
