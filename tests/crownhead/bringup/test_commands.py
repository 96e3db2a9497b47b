"""`crownhead setup` and `crownhead doctor`, on mock pins."""

import itertools

import pytest

from crownhead.bringup import procedures
from crownhead.bringup.discovery import FoundSensor
from crownhead.cli import guiding
from crownhead.settings import read_settings
from crownhead.simulator.pins import MockBoard
from rules import Board
from tests.crownhead.bringup.builder import TICK_MS, Builder, shuffled
from tests.crownhead.web.tables import phone_camera

BOARD = Board(8)


@pytest.fixture(autouse=True)
def quick_time(monkeypatch):
    ticks = itertools.count(step=TICK_MS // 2)
    monkeypatch.setattr(guiding, "now_ms", lambda: next(ticks))


@pytest.fixture
def settings(home):
    home.mkdir()
    (home / "settings.toml").write_text("[matrix]\ndebounce_ms = 1  # good reeds\n")
    return home / "settings.toml"


def hands_on(mock, monkeypatch):
    builder = Builder(mock)

    def answer(_, prompt):
        before = builder.pieces
        given = builder.obey(prompt)
        mock.wait_for_scans(4 if builder.pieces != before else 0)
        return given

    monkeypatch.setattr(guiding.TerminalDialogue, "_answer", answer)


def test_setup_learns_a_board(crownhead, settings, monkeypatch):
    order = shuffled(BOARD.squares, 11)
    with MockBoard(BOARD, squares=order) as mock:
        hands_on(mock, monkeypatch)
        result = crownhead("setup", "--gpio", typed="maybe\n2\n")
    assert result.exit_code == 0
    assert "[32]" in result.stderr
    written = read_settings(settings)
    assert (written.matrix.squares, written.leds) == (order, None)
    assert "# good reeds" in settings.read_text()


def test_setup_keeps_a_camera_only_if_it_answers(crownhead, home, monkeypatch):
    found = [FoundSensor("matrix"), FoundSensor("camera", str(home / "video"))]
    monkeypatch.setattr(procedures, "find_sensors", lambda _: (found, []))
    result = crownhead("setup", "--variant", "Russian", typed="2\n")
    assert (result.exit_code, result.stdout[:5]) == (1, "FAULT")
    assert not (home / "settings.toml").exists()
    with phone_camera() as (address, _):
        assert crownhead("setup", "--variant", "Russian", "--camera", address).exit_code == 0
    written = read_settings(home / "settings.toml")
    assert (written.camera.source, written.game.variant) == (address, "russian")
    assert written.voice


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["--gpio", "--dgt", "x"], "Name one sensor"),
        (["--camera", "kitchen"], "is not a camera"),
        (["--gpio", "--no-leds"], "needs answers"),
        ([], "No board or camera was found"),
    ],
)
def test_setup_refuses(crownhead, settings, monkeypatch, arguments, complaint):
    monkeypatch.setattr(procedures, "find_sensors", lambda _: ([], []))
    before = settings.read_text()
    with MockBoard(BOARD):
        result = crownhead("setup", *arguments, typed="")
    assert result.exit_code == 2
    assert complaint in result.stderr
    assert settings.read_text() == before


def test_doctor_goes_on_without_spi_and_takes_typed_answers(crownhead, settings):
    settings.write_text(f'[leds]\ndevice = "{settings.parent}/spidev"\n')
    with MockBoard(BOARD) as mock:
        mock.stuck.add(7)
        result = crownhead("doctor", "--guided", typed="\nwhat\n\nE\n")
    assert result.exit_code == 1
    assert "SPI is not enabled" in " ".join(result.stdout.split())
    assert "FAULT  Square 7 (row GPIO 6, column GPIO 24) is stuck" in result.stdout
    assert result.stdout.endswith("Faults found: 2.\n")


def test_doctor_asks_nothing_outside_a_terminal(crownhead, settings):
    with MockBoard(BOARD, [4, 30]):
        result = crownhead("doctor")
    assert result.exit_code == 0
    assert "Closed: squares 4 and 30." in result.stdout


def test_doctor_with_unreadable_settings(crownhead, settings):
    settings.write_text("[matrix]\ndebonce_ms = 3")
    result = crownhead("doctor")
    assert result.exit_code == 2
    assert "try 'debounce_ms'" in result.stderr
