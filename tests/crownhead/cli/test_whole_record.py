"""What `record` prints and `play` stores is the game that was played, or says why it is not."""

import json
import shutil
from pathlib import Path

import pytest

from crownhead.simulator.habits import simulate_habit
from crownhead.simulator.switches import sensor_log
from rules import Setup
from rules.pdn import read_pdn

BOARD = "0 board 1-12 21-32\n"


def log_of(steps, board=BOARD):
    """One every nine seconds. The log ends just after the last."""
    lines, t = [board], 0
    for step in steps.split():
        t += 9
        start, end = step.split("-")
        lines.append(f"{t} lift {start}\n{t}.5 place {end}\n")
    return "".join([*lines, f"{t}.6 end"])


@pytest.fixture(params=["record", "play"])
def pdn_of(request, crownhead, tmp_path):
    def run(log, *options):
        path = tmp_path / "game.log"
        path.write_text(log)
        if request.param == "record":
            result = crownhead("record", path, *options)
        else:
            assert crownhead("play", "--from", path, "--speed", 1e6, *options).exit_code == 0
            result = crownhead("games", "export")
        assert result.exit_code == 0, result.stderr
        return " ".join(result.stdout.split())

    return run


def test_a_fault_in_the_last_second_is_in_the_record(pdn_of):
    assert "22-18 {Black plays 9-13 (missed jump).} *" in pdn_of(log_of("11-15 22-18 9-13"))


def test_a_game_with_only_a_fault_is_kept(pdn_of):
    pdn = pdn_of(log_of("1-5", "0 board 1 14 18 32\n"), "--fen", "B:W18,32:B1,14")
    assert pdn.endswith("{Black plays 1-5 (missed jump).} *")


def test_the_main_line_is_the_game_as_first_played(pdn_of):
    pdn = pdn_of(log_of("11-15 23-19 8-11 22-17 17-22 11-8 9-13"), "--mode", "record")
    assert "2. 8-11 (2. 9-13 {Tried after the game.}) 2... 22-17 *" in pdn


def test_a_journal_gives_the_game_that_its_table_stored(crownhead, tmp_path):
    players, log = simulate_habit("eager_opening", 1), tmp_path / "game.log"
    log.write_text("\n".join(sensor_log(players.hands)))
    crownhead("play", "--from", log, "--speed", 1e6, "--black", "Ann")
    for number, moves in enumerate(players.games, 1):
        journal = crownhead("games", "replay", number, "--journal").stdout
        result = crownhead("record", "-", "--white", "Bob", typed=journal)
        [read] = read_pdn(result.stdout)
        assert (result.exit_code, read.game.moves) == (0, moves)
        assert (read.game.tags["Black"], read.game.tags["White"]) == ("Ann", "Bob")
        assert crownhead("games", "replay", number).exit_code == 0


def test_a_recording_with_no_move_is_wrong(crownhead):
    result = crownhead("record", "-", typed=BOARD)
    assert (result.exit_code, result.stdout) == (1, "")
    assert "no move is made" in result.stderr


def test_a_game_that_was_lost_is_wrong_and_is_printed_so_far(crownhead):
    spill = "19 lift 1\n19.02 lift 2\n19.04 lift 3\n20 lift 32\n27 lift"
    log = log_of("11-15 23-19 9-13 5-9 12-16 16-20 8-12 7-11 12-16").replace("27 lift", spill)
    result = crownhead("record", "-", typed=log)
    assert result.exit_code == 1
    assert "lost after ply 2 (23-19)" in result.stderr
    assert "1. 11-15 23-19 {The referee could not follow" in result.stdout


@pytest.mark.skipif(not Path("/dev/zero").exists(), reason="this system has no /dev/zero")
def test_an_endless_input_is_refused(crownhead):
    result = crownhead("record", "/dev/zero")
    assert (result.exit_code, "not a text file" in result.stderr) == (2, True)


def test_missing_photos_are_a_break_and_no_fault(crownhead, shared_data, tmp_path):
    folder = shared_data / "photos" / "green-tan-game"
    photos = sorted(folder.iterdir())
    for photo in photos[:15] + photos[19:26]:
        shutil.copy(photo, tmp_path)
    result = crownhead("record", tmp_path)
    [read], [true] = read_pdn(result.stdout), read_pdn(folder.with_suffix(".pdn").read_text())
    assert result.exit_code == 0
    assert "break after ply 14" in result.stderr
    assert sum(isinstance(entry, Setup) for entry in read.game.entries) == 1
    assert read.game.moves[:14] == true.game.moves[:14]
    assert read.game.position == true.game.positions[25]
    events = crownhead("record", tmp_path, "--events").stdout.splitlines()
    assert "fault" not in {json.loads(line)["event"] for line in events}


def test_a_fault_in_the_last_photo_is_in_the_record(crownhead, shared_data):
    result = crownhead("record", shared_data / "photos" / "webcam-missed-jump")
    assert "(missed jump)" in " ".join(result.stdout.split())
