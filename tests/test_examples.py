"""The examples, used as their first lines say."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from rules import Position
from tests.crownhead.live import Wire
from tests.crownhead.web.tables import Program, Served, until

EXAMPLES = Path(__file__).parents[1] / "examples"
START = Position.start()


@pytest.fixture
def held():
    with ExitStack() as stack:
        yield stack


def install(home, *names):
    """One new file and one line, for each."""
    home.mkdir()
    files = [Path(shutil.copy(EXAMPLES / name, home)) for name in names]
    lines = [re.search(r"^\w+\.file = .*\n", file.read_text(), re.M)[0] for file in files]
    (home / "settings.toml").write_text("".join(lines))


@pytest.fixture
def board(tmp_path, held, monkeypatch):
    wire = Wire(tmp_path, START.variant.board)
    held.callback(wire.close)
    monkeypatch.setitem(os.environ, "MY_BOARD_PORT", wire.port)
    return wire


def test_a_sensor_and_a_scoreboard(home, tmp_path, held, board):
    install(home, "sensor.py", "scoreboard.py")
    table = Program(tmp_path, held, "play", "--black", "Ann", "--white", "Bob")
    for occupied in (START.occupied, START.play("11-15").occupied):
        board.type("noise")
        board.type(" ".join(map(str, occupied)))
    until(lambda: table.moves() == ["11-15"])
    for command, score in (("RESIGN WHITE", 1), ("REOPEN", 0), ("RESIGN WHITE", 1), ("NEW", 1)):
        assert table.command(command).is_success
        assert (home / "scoreboard.txt").read_text() == f"Ann {score} - Bob 0\n"


def test_a_series(home, tmp_path, held, board):
    install(home, "sensor.py", "series.py")
    table, starts = Program(tmp_path, held, "play"), []
    for result in ("DRAW", "RESIGN BLACK", "DRAW"):
        starts.append(table.keeper.post("/api/command", json={"command": "LEGAL"}).json()["moves"])
        assert table.command(result).is_success
        assert table.command("NEW").is_success
    assert [moves[0][:2] for moves in starts] == ["22", "22", "14"]


def test_a_bot(tmp_path, held):
    table = Served(tmp_path, held)
    bot = subprocess.Popen([sys.executable, EXAMPLES / "bot.py", table.url, table.pin])
    held.callback(bot.wait)
    held.callback(bot.kill)
    for _ in range(3):
        table.play(str(table.table.status.position.legal_moves[0]))
        path = until(lambda: table.state()["marks"]["expected"])
        assert tuple(path) == table.table.status.expected.path
        table.play(str(table.table.status.expected))
    assert len(table.moves()) == 6
