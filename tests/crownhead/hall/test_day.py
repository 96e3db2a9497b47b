"""An event from its CSV files to its standings, over a real broker."""

import csv
import io
import json
from dataclasses import replace
from types import SimpleNamespace

import pytest

from crownhead.hall import watch
from rules import VARIANTS, Side
from rules.ballots import standard_deck
from rules.referee import AgreeDraw, Noticed, Resign
from tests.crownhead.hall.venue import until

FORMULA, QUOTED = "=Player 1", 'Player "Two" <b>'
PLAYERS = (
    'Name;Club\r\n=Player 1;Nörth\r\n"Player ""Two"" <b>";\r\nPlayer 3;\r\nPlayer 4;\r\nPlayer 5;'
)
PAIRINGS = {1: b"Black,White\n1,2\n3,4\n5,bye", 2: b"Black\tWhite\n5\t1\n4\t2\n3\t"}
WINNERS = {
    1: [(Side.BLACK, Side.WHITE), (None, Side.BLACK)],
    2: [(Side.WHITE, None), (None, None)],
}


def sheet(reply):
    return list(csv.reader(io.StringIO(reply.content.decode("utf-8-sig"))))


def test_two_rounds_with_ballots_from_csv_to_standings(open_venue, crownhead, tmp_path):
    venue = open_venue(ballot="three-move", clock="30/3600")
    venue.desk.load("players", PLAYERS.encode("cp1252"))
    tables = []
    for number, pairings in PAIRINGS.items():
        venue.desk.load("pairings", pairings)
        tables = tables or [venue.join(1), venue.join(2)]
        venue.desk.do("/start", number=number)
        early = venue.desk.post("/start", number=number + 1)
        assert "has no result" in early.json()["error"]
        for game in (1, 2):
            for table, winners in zip(tables, WINNERS[number], strict=True):
                fixture = venue.fixture(table.joined.board, game)
                table.set_up(fixture)
                assert table.status.clocks.black == 3_600_000
                table.play_ballot()
                table.play(None, None)
                winner = winners[game - 1]
                table.ask(Resign, winner.opponent) if winner else table.ask(AgreeDraw)
                until(lambda fixture=fixture: venue.result(fixture))
                table.clear_away()

    assert sheet(venue.public.get("/standings.csv"))[1:] == [
        ["1", f"'{FORMULA}", "Nörth", "7", "3", "1", "0", "7", "0", "23"],
        ["2", "Player 4", "", "5", "1", "3", "0", "7", "0", "19"],
        ["3", "Player 5", "", "5", "0", "1", "1", "7", "0", "7"],
        ["4", "Player 3", "", "5", "0", "1", "1", "5", "0", "5"],
        ["5", QUOTED, "", "2", "0", "2", "2", "12", "0", "10"],
    ]
    assert sheet(venue.public.get("/cross-table.csv"))[1] == [
        "1",
        f"'{FORMULA}",
        "4 v 5",
        "3 v 3",
        "7",
    ]
    (tmp_path / "event.pdn").write_bytes(venue.public.get("/event.pdn").content)
    checked = crownhead("check", tmp_path / "event.pdn", "--json")
    assert checked.exit_code == 0
    games = [json.loads(line) for line in checked.stdout.splitlines()]
    assert [game["plies"] for game in games] == [5] * 8
    assert [(g["tags"]["Black"], g["tags"]["Result"]) for g in games[:2]] == [
        (FORMULA, "1-0"),
        (QUOTED, "0-1"),
    ]
    deal = standard_deck("three-move").shuffled("1")
    assert [game["tags"]["Ballot"] for game in games] == [str(next(deal))] * 4 + [
        str(next(deal))
    ] * 4
    assert any("with seed 1" in line for line in venue.desk.audit())


def test_every_variant_is_played_and_scored(open_venue):
    venue = open_venue(games=1)
    venue.desk.load("pairings", b"Player 1,Player 2\nA,B")
    for name, variant in VARIANTS.items():
        with venue.hall.lock:
            venue.service.director.amend({"variant": name})
        venue.desk.do("/invite", number=1)
        with venue.join(1, name) as table:
            until(lambda: not list(watch.problems(venue.hall, venue.service.link, 1)))
            venue.desk.do("/start", number=1)
            fixture = venue.fixture(1)
            table.set_up(fixture)
            table.play(None, None)
            table.ask(Resign, variant.first.opponent)
            until(lambda fixture=fixture: venue.result(fixture))
            assert venue.moves(fixture) == table.status.game.moves
        assert sheet(venue.public.get("/standings.csv"))[1][1:4] == ["A", "", "2"]
        shown = venue.public.get(f"/api/games/{fixture.id}").json()
        assert (shown["names"][variant.first], shown["score"][-2:]) == ("A", "-0")
        venue.desk.do(f"/games/{fixture.id}/afresh")
        venue.desk.do("/withdraw", number=1)


def test_a_table_plays_its_round_without_the_hall_and_then_catches_up(open_venue):
    venue = open_venue(ballot="eleven-man")
    [table] = venue.begin()
    first, second = venue.fixture(1, 1), venue.fixture(1, 2)
    assert len(table.status.game.start.occupied) == 22
    until(lambda: first.id in (table.folder / "hall-membership.json").read_text())
    network = replace(venue.network, broker_port=table.joined.login.port)
    venue.close()

    for fixture in (first, second):
        with table.start():
            table.set_up(fixture)
            table.play_ballot()
            table.ask(Resign, Side.WHITE)

    venue = open_venue(network)
    assert not venue.result(first)
    with table.start():
        until(lambda: venue.result(first) and venue.result(second))
    assert [each.points for each in venue.hall.ledger.standings()] == [2, 2]
    assert tuple(map(str, venue.moves(second))) == second.opening.moves


@pytest.mark.parametrize(
    ("variant", "opening", "missed", "jump"),
    [
        ("russian", ("c3-d4", "f6-e5"), "a3-b4", "d4:f6"),
        ("international", ("32-28", "19-23"), "31-26", "28x19"),
    ],
)
def test_a_timed_match_in_another_variant(
    open_venue, crownhead, tmp_path, variant, opening, missed, jump
):
    venue = open_venue(variant=variant, clock="3600")
    [table], first, second = venue.begin(), venue.fixture(1, 1), venue.fixture(1, 2)
    table.play(*opening)
    right = table.status.position
    wrong = right._replace(variant=right.variant.casual).parse_move(missed)
    table.show(right.occupied - {wrong.start} | {wrong.end})
    alert = until(lambda: venue.alerts().get("missed jump"))
    assert ("Player 1" in alert.text, jump in alert.text) == (True, True)
    frames = venue.desk.do(f"/games/{first.id}/moment", t=alert.t)
    assert f"Player 2 plays {opening[1]}." in [frame["text"] for frame in frames]
    table.show(right.occupied)
    until(lambda: not table.status.fault)
    table.play(jump)
    venue.desk.do(f"/games/{first.id}/ruling", action="clock", side="black", ms=1)
    until(lambda: venue.result(first) == "white" and "flag" in venue.alerts())

    table.clear_away()
    table.set_up(second)
    table.play(*opening)
    table.ask(AgreeDraw)
    until(lambda: venue.result(second))
    standings = sheet(venue.public.get("/standings.csv"))[1:]
    assert [(row[1], row[3]) for row in standings] == [("Player 1", "3"), ("Player 2", "1")]
    (tmp_path / "event.pdn").write_bytes(venue.public.get("/event.pdn").content)
    checked = crownhead("check", tmp_path / "event.pdn", "--json").stdout.splitlines()
    games = [(g["legal"], g["plies"], g["tags"]["White"]) for g in map(json.loads, checked)]
    assert games == [(True, 3, "Player 1"), (True, 2, "Player 2")]


def test_a_table_says_who_starts_and_with_what(open_venue):
    venue, calls = open_venue(ballot="three-move"), []
    venue.desk.load("pairings", b"Black,White\nA,B")
    terminal = SimpleNamespace(publish=lambda new, _: calls.extend(new))
    venue.join(1).table.attach(terminal, arbiter=True)
    venue.desk.do("/start", number=1)
    said = until(lambda: [call.text for call in calls if isinstance(call, Noticed)])
    assert said == ["Round 1.1: A and B. A starts. The ballot is 12-16 22-18 16-19."]
