"""`perft`, `check` and `games` in other variants, and what a command loads."""

import json
import subprocess
import sys

import pytest

from crownhead.cli import COMMANDS

GAMES = '1. c3-d4 f6-e5 2. d4:f6 1-0\n\n[GameType "21"] 1. 11-15 1-0\n[GameType "20"] 32-28 0-2\n'


@pytest.mark.parametrize(
    ("arguments", "count"),
    [
        ("0", 1),
        ("7", 179740),
        ("4 --variant International", 4265),
        ("1 --fen B:W6,7,14,15:BK2", 2),
        ("1 --fen B:W6,7,14,15:BK2 --merged", 1),
        ("1 --variant russian --fen W:WKa1:Be5", 3),
    ],
)
def test_perft(crownhead, arguments, count):
    assert crownhead("perft", *arguments.split()).stdout == f"{count}\n"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("1 --variant turkish", "not one of 'english', 'international'"),
        ("1 --fen W:W31-50:B1-20", "there is no square 50"),
        ("101", "from 0 to 100"),
    ],
)
def test_perft_refuses(crownhead, arguments, cause):
    result = crownhead("perft", *arguments.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


def test_check_goes_by_the_tag_and_else_by_the_option(crownhead):
    result = crownhead("check", "-", "--json", "--variant", "russian", typed=GAMES)
    assert result.exit_code == 0
    fens = [json.loads(line)["fen"] for line in result.stdout.splitlines()]
    assert [fen[:8] for fen in fens] == ["B:Wa1,a3", "W:W21,22", "B:W28,31"]


def test_imported_games_keep_their_variants(crownhead):
    assert crownhead("games", "import", "-", "--variant", "russian", typed=GAMES).exit_code == 0

    def found(result):
        lines = crownhead("games", "list", "--json", "--result", result).stdout.splitlines()
        return [json.loads(line)["variant"] for line in lines]

    assert found("1-0") == ["english", "russian"]
    assert found("0-2") == ["international"]
    assert found("black") == ["international", "english"]
    assert crownhead("games", "list").stdout.splitlines()[1].endswith("international")
    assert crownhead("games", "edit", 1, "--ply", 4, "--move", "g7:e5").exit_code == 0
    assert "2. d4:f6 g7:e5 *" in crownhead("games", "export", 1).stdout
    assert "After g7:e5 (ply 4)" in crownhead("games", "show", 1).stdout


def test_help_lists_every_command(crownhead):
    listed = crownhead("--help").stdout.partition("Commands:\n")[2].split("\n\n")[0].splitlines()
    assert [line.split()[0] for line in listed][: len(COMMANDS)] == COMMANDS


def test_perft_loads_no_other_command():
    script = (
        "import atexit, sys; from crownhead.cli import main;"
        "atexit.register(lambda: print(*sys.modules)); main()"
    )
    command = [sys.executable, "-c", script, "perft", "1"]
    loaded = set(subprocess.run(command, capture_output=True, text=True).stdout.split())
    assert loaded & {f"crownhead.cli.{name}" for name in COMMANDS} == {"crownhead.cli.perft"}
    assert not loaded & {"pydantic", "rich", "rules.referee", "rules.pdn"}
