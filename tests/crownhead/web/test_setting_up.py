"""The Set up view's routes, on mock pins and a mock strip."""

import os

import pytest

from crownhead.bringup import discovery
from crownhead.settings import read_settings
from crownhead.simulator.pins import MockBoard
from crownhead.simulator.strip import MockStrip
from rules import ENGLISH, Position
from tests.crownhead.web.tables import until

BOARD = ENGLISH.board


@pytest.fixture
def bench(serve, held, tmp_path):
    file = tmp_path / "settings.toml"
    os.mkfifo(bus := tmp_path / "spi")
    held.callback(os.close, os.open(bus, os.O_RDONLY | os.O_NONBLOCK))
    file.write_text(f'[matrix]\n[leds] # under the board\nbrightness = 0.2\ndevice = "{bus}"\n')
    pins = held.enter_context(MockBoard(BOARD, Position.start().occupied))
    strip = MockStrip(BOARD.squares)
    table = serve(file=file, spi=strip)
    table.devices.connect()
    table.pins, table.strip = pins, strip
    return table


def look(table):
    return table.keeper.get("/api/setup").json()


def post(table, what, **body):
    return table.keeper.post(f"/api/setup/{what}", json=body)


def sensed(table, square):
    """The table's time stands still, so a switch needs it moved on to settle."""
    table.table.timeline.t += 20
    return square in look(table)["reading"]["occupied"]


def prompt(table, beginning):
    def asked():
        prompt = look(table)["procedure"]["prompt"]
        return prompt and prompt["text"].startswith(beginning) and prompt

    return until(asked)


def findings(table):
    until(lambda: not look(table)["procedure"]["running"])
    return look(table)["procedure"]["findings"]


def rock_until_learnt(table, pins, square):
    """A piece that is put down the instant it is asked for counts as one that stood there."""

    def learnt():
        asked = look(table)["procedure"]["prompt"]
        if not asked or asked["squares"] != [square]:
            return True
        pins.switch(square, square not in pins.occupied)
        pins.wait_for_scans(10)
        return False

    until(learnt)


def test_switches_show_as_they_change(bench):
    bench.pins.switch(16, True)
    until(lambda: sensed(bench, 16))
    bench.pins.switch(16, False)
    until(lambda: not sensed(bench, 16))


def test_the_led_test_shows_the_brightness_which_is_kept(bench):
    post(bench, "lights", squares=[7])
    dim = until(lambda: bench.strip.lit.get(7))
    assert post(bench, "levels", brightness=0.8).json() == {"note": ""}
    post(bench, "lights", squares=[8])
    assert sum(until(lambda: bench.strip.lit.get(8))) > 3 * sum(dim)
    assert read_settings(bench.devices.file.path).leds.brightness == 0.8
    assert "# under the board" in bench.devices.file.path.read_text()
    post(bench, "lights", squares=[])
    until(lambda: not bench.strip.lit)
    assert post(bench, "lights", squares=[33]).status_code == 400


def test_the_doctor_asks_and_the_table_gets_its_devices_back(bench):
    assert post(bench, "start", name="examine").is_success
    prompt(bench, "Is every playing square lit red?")
    until(lambda: len(bench.strip.lit) == len(BOARD.squares))
    assert post(bench, "start", name="doctor").status_code == 409
    assert post(bench, "answer", answer="perhaps").status_code == 409
    post(bench, "answer", answer="no")
    prompt(bench, "Take every piece off")
    assert "Not every LED shows red" in look(bench)["procedure"]["findings"][-1]["text"]
    post(bench, "stop")
    bench.pins.switch(16, True)
    until(lambda: sensed(bench, 16))


def test_a_game_in_progress_keeps_its_devices(serve, tmp_path):
    (file := tmp_path / "settings.toml").write_text("")
    table = serve(file=file)
    table.play("11-15")
    assert "pause the game" in post(table, "start", name="doctor").json()["error"]


def test_setup_learns_a_wiring_and_the_table_goes_on_with_it(serve, held, tmp_path, monkeypatch):
    monkeypatch.setattr(discovery, "usb_ports", list)
    monkeypatch.setattr(discovery, "DEV", tmp_path)
    for wait in ("_SETTLE_MS", "_WATCH_MS", "_STEADY_MS"):
        monkeypatch.setattr(f"crownhead.bringup.steps.{wait}", 1)
    monkeypatch.setattr("crownhead.web.table.procedure._LOOK_S", 0.005)
    order = list(reversed(BOARD.squares))
    pins = held.enter_context(MockBoard(BOARD, squares=order))
    (file := tmp_path / "settings.toml").write_text("")
    table = serve(file=file)
    post(table, "start", name="setup")
    for question, answer in (("What senses", "0"), ("Is there an LED", "no"), ("Take", "done")):
        prompt(table, question)
        post(table, "answer", answer=answer)
    for square in BOARD.squares:
        assert prompt(table, f"Put a piece on square {square}.")["squares"] == [square]
        rock_until_learnt(table, pins, square)
    assert "are saved" in findings(table)[-1]["text"]
    assert read_settings(file).matrix.squares == order
    pins.occupied = frozenset({30})
    until(lambda: not sensed(table, 3) and sensed(table, 30))
