"""Closed streams, full disks, locales and paths that cannot be looked at."""

import os
import subprocess
import sys

import pytest

LOG = "0 board 1-12 21-32\n1 lift 11\n1.5 place 15\n"
TOO_LONG = "x" * 300
"""Asking after this name fails even for root, as it does for others in a forbidden folder."""

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs sh and /dev/full")


@pytest.fixture
def log(tmp_path):
    (tmp_path / "game.log").write_text(LOG)
    return tmp_path / "game.log"


def run(*arguments, redirection="", stdout=subprocess.PIPE):
    program = [sys.executable, "-m", "crownhead", *map(str, arguments)]
    command = ["sh", "-c", f'"$@" {redirection}', "sh", *program]
    return subprocess.run(command, stdout=stdout, stderr=subprocess.PIPE, text=True, check=False)


def test_a_reader_that_leaves_in_mid_record_is_no_fault(log):
    log.write_text(LOG + "".join(f"{t} pause\n{t}.5 resume\n" for t in range(2, 300)))
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "w") as pipe:
        result = run("record", log, "--events", stdout=pipe)
    assert (result.returncode, result.stderr) == (0, "")


@pytest.mark.parametrize("command", ["perft 1", "--version", "doctor --quick"])
def test_a_full_disk_is_explained(command):
    result = run(*command.split(), redirection=">/dev/full")
    assert result.returncode == 2
    assert result.stderr.endswith("cannot write the output: No space left on device\n")


def test_closed_streams_count_as_empty(log):
    assert run("record", log, redirection=">&-").returncode == 0
    result = run("check", "-", redirection="<&-")
    assert (result.returncode, "found no games" in result.stderr) == (2, True)


@pytest.mark.parametrize("command", ["play --from", "scan a.jpg b.jpg --draw"])
def test_a_path_that_cannot_be_looked_at_is_named(crownhead, command):
    result = crownhead(*command.split(), TOO_LONG)
    assert (result.exit_code, f"{TOO_LONG}: File name too long" in result.stderr) == (2, True)


@pytest.mark.parametrize("command", ["play", "hall export games --event Open"])
def test_a_home_that_cannot_be_entered_is_named(crownhead, tmp_path, monkeypatch, command):
    monkeypatch.setenv("CROWNHEAD_HOME", str(tmp_path / TOO_LONG))
    result = crownhead(*command.split())
    assert (result.exit_code, TOO_LONG in result.stderr) == (2, True)


def test_letters_that_cannot_be_read_are_not_guessed_at(crownhead, log):
    name = "Zoë".encode("cp1252").decode("ascii", "surrogateescape")
    result = crownhead("play", "--from", log, "--black", name)
    assert (result.exit_code, "set the terminal to UTF-8" in result.stderr) == (2, True)


def test_letters_that_the_locale_lacks_are_kept(crownhead, log):
    name = "Zoë".encode().decode("ascii", "surrogateescape")
    crownhead("play", "--from", log, "--speed", 1e4, "--black", name)
    crownhead("games", "edit", 1, "--tag", f"Site={name}")
    exported = crownhead("games", "export", "--player", name).stdout
    assert ('[Black "Zoë"]' in exported, '[Site "Zoë"]' in exported) == (True, True)
    drawn = crownhead("ballot", "--seed", name)
    assert (drawn.exit_code, drawn.stdout) == (0, crownhead("ballot", "--seed", "Zoë").stdout)


def test_a_password_that_is_refused_starts_no_event(crownhead, home):
    result = crownhead("hall", "--event", "Open", "--password", "abc")
    assert (result.exit_code, home.exists()) == (2, False)
