"""One wiring serves every variant of its size."""

from contextlib import ExitStack

import pytest

from crownhead.running import RunningTable
from crownhead.settings_file import SettingsFile
from crownhead.simulator.pins import MockBoard
from rules import VARIANTS, Board, Position
from tests.crownhead.bringup.builder import shuffled


@pytest.mark.parametrize("name", ["english", "italian", "spanish"])
def test_a_diagonal_of_the_real_board_is_one_in_the_game(name):
    variant, order, heard = VARIANTS[name], shuffled(Board(8).squares, 4), []
    file = SettingsFile(None, {"game": {"variant": name}, "matrix": {"squares": order}})
    with ExitStack() as held:
        held.enter_context(MockBoard(Board(8), [4, 29], squares=order))
        running = held.enter_context(RunningTable(file, Position.start(variant), None))
        table = running.table
        table.overhear(heard.append)
        running.connect()
        table.stop()
        table.run()
    assert len(variant.board.between(*heard[0].occupied)) == 6
