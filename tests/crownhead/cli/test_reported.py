"""The files in tests/reported, each of which was once misread. Two more are in test_encodings."""

import json
from pathlib import Path

import pytest

from crownhead.web.views import steps_json
from rules.pdn import read_pdn

REPORTED = Path(__file__).parents[2] / "reported"
PLAYERS = {"black": "Player A", "white": "Player B"}


def json_lines(result):
    return list(map(json.loads, result.stdout.splitlines()))


@pytest.mark.parametrize(
    ("name", "moves"),
    [
        ("short-notation", "1. c3-d4 f6-g5 2. g3-f4 g7-f6 3. b2-c3 b6-c5 *"),
        ("jump-hop-by-hop", "1. 9-14 22-18 2. 5-9 24-19 3. 11-15 18x11 4. 8x15x24 28x19 *"),
        ("semicolon-comment", "1. 11-15 23-19 2. 8-11 {22-17 was expected next} *"),
        ("numbered-from-zero", "1. 11-15 23-19 2. 8-11 22-17 *"),
        ("move-numbers", "23... 32-28 24. 5-9 30-26 25. 3-7 *"),
    ],
)
def test_moves(crownhead, name, moves):
    file = REPORTED / f"{name}.pdn"
    [game] = json_lines(crownhead("check", file, "--json"))
    assert game["legal"]
    assert crownhead("games", "import", file).exit_code == 0
    assert crownhead("games", "export").stdout.endswith(f"\n\n{moves}\n")


def test_the_page_numbers_moves_as_the_file_does():
    [read] = read_pdn((REPORTED / "move-numbers.pdn").read_text())
    assert [step["number"] for step in steps_json(read.game)] == [23, 24, 24, 25]


def test_chess_is_refused(crownhead):
    result = crownhead("check", REPORTED / "not-draughts.pdn", "--json")
    assert result.exit_code == 1
    assert "line 6: cannot read 'e4' as a move" in json_lines(result)[0]["error"]


@pytest.mark.parametrize(
    ("name", "tags"),
    [
        ("repeated-tag", {}),
        ("tag-name-with-space", {"StartTime": "10:15"}),
        ("tag-name-with-colon", {"Ballot": "11-15"}),
        ("line-break-in-tag", {"Result": "1-0"}),
        ("tag-replaces-player", {"WhiteElo": "1600"}),
    ],
)
def test_damaged_tags(crownhead, name, tags):
    [game] = json_lines(crownhead("check", REPORTED / f"{name}.pdn", "--json"))
    assert (game["legal"], game["plies"]) == (True, 4)
    assert game["tags"].items() >= {"Black": "Player A", "White": "Player B", **tags}.items()


@pytest.mark.parametrize(
    ("name", "listed"),
    [
        (
            "variant-tag",
            {"variant": "russian", "result": "white", "white": "Player A", "black": "Player B"},
        ),
        ("players-p1-p2", {**PLAYERS, "variant": "english", "result": "black"}),
        ("player-red", {**PLAYERS, "result": "black"}),
        (
            "french-tag-names",
            {
                "event": "Soirée du club",
                "white": "Joueur A",
                "black": "Joueur B",
                "result": "white",
            },
        ),
    ],
)
def test_players_results_and_variants(crownhead, name, listed):
    imported = crownhead("games", "import", REPORTED / f"{name}.pdn")
    assert (imported.exit_code, imported.stderr) == (0, "")
    [game] = json_lines(crownhead("games", "list", "--json"))
    assert game.items() >= listed.items()
    assert "_" not in crownhead("games", "export").stdout


def test_dates(crownhead):
    crownhead("games", "import", REPORTED / "dates.pdn")
    found = json_lines(crownhead("games", "list", "--json", "--date", "2024-03"))
    assert [game["date"] for game in found] == ["2024-03-25"] * 2
    assert json_lines(crownhead("games", "list", "--json", "--until", "2024-01")) == []
