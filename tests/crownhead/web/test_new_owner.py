"""A new owner sets a table up from a phone, restarts it, and changes every setting."""

import re

import numpy as np
import pytest

from crownhead.settings import read_settings
from crownhead.simulator.pins import MockBoard
from crownhead.simulator.strip import MockStrip
from rules import ENGLISH, Position
from tests.crownhead.web.tables import phone_camera, until
from vision.pictures import decode_picture

expect = pytest.importorskip("playwright.sync_api").expect
PHONE = {"viewport": {"width": 390, "height": 720}}


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def set_up(page, address):
    press(page, "Set up the board")
    page.get_by_label("Camera address").fill(address)
    press(page, "Begin")


def look(table):
    return table.keeper.get("/api/setup").json()


def sees_the_start(table):
    reading = look(table)["reading"]
    return reading and len(reading["occupied"]) == 24 and not reading["unseen"]


def test_a_camera_from_the_first_screen_on(run, browse, home, held):
    address, film = held.enter_context(phone_camera())
    file, table = home / "settings.toml", run("play", "--set-up")
    page = browse(table, "#/setup", **PHONE)
    expect(page.get_by_text("Welcome.")).to_be_visible()
    assert "GPIO" not in page.locator("body").inner_text()
    set_up(page, address)
    expect(page.locator(".findings")).to_contain_text("are saved")
    until(lambda: sees_the_start(table))

    table.stop()
    table = run("play")
    page = browse(table, "#/setup", **PHONE)
    page.get_by_label("Volume").fill("0.2")
    expect(page.locator("#toast")).to_have_text("Volume is saved at 20%.")
    page.locator(".corner").first.press("ArrowRight")
    press(page, "Use these corners")
    expect(page.locator("#toast")).to_have_text("The corners are saved.")
    page.get_by_label("Variant").select_option("russian")
    expect(page.locator("#toast")).to_have_text("The variant is saved: Russian.")
    saved = file.read_text()
    for mistyped in ("kitchen", re.sub(r"http", "htp", address)):
        set_up(page, mistyped)
        expect(page.locator(".findings .fault")).to_contain_text(mistyped)
        expect(page.locator(".findings .ok")).to_have_count(0)
        assert "--" not in page.locator("body").inner_text()
    assert file.read_text() == saved

    table.stop()
    film.shift += film.grid.pitch / 2, 0
    film.shown = film.frame()
    table = run("play")
    until(lambda: sees_the_start(table))
    assert (table.state()["variant"], look(table)["volume"]) == ("russian", 0.2)
    assert look(table)["camera"]["given"]
    other, _ = held.enter_context(phone_camera(5))
    page = browse(table, "#/setup", **PHONE)
    set_up(page, other)
    expect(page.locator(".findings")).to_contain_text("are saved")
    assert (read_settings(file).camera.source, read_settings(file).camera.corners) == (other, None)


def test_the_settings_of_a_reed_board_outlast_a_restart(serve, browse, held, tmp_path):
    (file := tmp_path / "settings.toml").write_text("version = 1\n[matrix]\n[leds]\n")
    held.enter_context(MockBoard(ENGLISH.board, Position.start().occupied))
    table = serve(file=file, spi=MockStrip(ENGLISH.board.squares))
    table.devices.connect()
    page = browse(table, "#/setup", **PHONE)
    page.get_by_label("Brightness").fill("0.6")
    expect(page.locator("#toast")).to_have_text("Brightness is saved at 60%.")
    expect(page.get_by_text("this board has 8 squares a side")).to_be_visible()
    refused = table.keeper.post("/api/setup/variant", json={"variant": "international"})
    assert refused.status_code == 409
    page.get_by_label("Variant").select_option("pool")
    expect(page.locator("#toast")).to_have_text("The variant is saved: Pool.")
    written = read_settings(file)
    assert (written.leds.brightness, written.game.variant) == (0.6, "pool")
    table.play(str(table.table.status.position.legal_moves[0]))
    expect(page.get_by_text("finish the game first")).to_be_visible()


@pytest.fixture
def filmed(serve, held, tmp_path):
    address, film = held.enter_context(phone_camera())
    (file := tmp_path / "settings.toml").write_text(f'[camera]\nsource = "{address}"\n')
    table = serve(file=file)
    table.devices.connect()
    until(lambda: look(table)["camera"]["size"])
    return table, film


def test_a_grid_on_bare_table_is_no_board(filmed):
    table, film = filmed
    film.shown = np.random.default_rng(1).integers(90, 160, (1, 640, 3), np.uint8).repeat(480, 0)
    until(
        lambda: decode_picture(table.keeper.get("/api/setup/camera.jpg").content).std(0).max() < 3
    )
    refused = table.keeper.post("/api/setup/corners", json={"corners": film.grid.corners.tolist()})
    assert "no checkered board" in refused.json()["error"]


def test_a_camera_that_does_not_answer_replaces_nothing(filmed):
    table, _ = filmed
    with phone_camera() as (gone, _):
        pass
    before = table.devices.file.path.read_text()
    table.keeper.post("/api/setup/start", json={"name": "setup", "camera": gone})
    until(lambda: not look(table)["procedure"]["running"])
    assert [each["level"] for each in look(table)["procedure"]["findings"]] == ["fault"]
    assert table.devices.file.path.read_text() == before
    until(lambda: look(table)["camera"]["size"])


def test_a_procedure_that_fails_says_so(filmed, monkeypatch):
    table, _ = filmed
    monkeypatch.setattr("crownhead.web.table.procedure.examine", lambda *_, **__: 1 / 0)
    table.keeper.post("/api/setup/start", json={"name": "doctor"})
    until(lambda: not look(table)["procedure"]["running"])
    assert "ZeroDivisionError" in look(table)["procedure"]["findings"][0]["text"]
    until(lambda: look(table)["camera"]["size"])


def test_a_camera_table_changes_to_a_larger_board_and_back(filmed):
    table, _ = filmed
    for variant, rows in (("international", 10), ("english", 8)):
        assert table.keeper.post("/api/setup/variant", json={"variant": variant}).is_success
        table.touch()
        assert len(table.state()["board"]) == rows
        table.occupied = table.table.status.position.occupied
        table.touch(1)
