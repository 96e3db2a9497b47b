"""The live game's routes: one numbering, aimed commands, discretion, and a program's commands."""

import re

import pytest

from crownhead.web.views import steps_json
from rules import VARIANTS, Game, Position, Setup, read_fen
from rules.referee import Laws, Mode, Terms, TimeControl
from rules.referee.time_control import minutes_notice


def listed(steps):
    dots = {"black": ".", "white": "..."}
    return [f"{s['number']}{dots[s['side']]} {s.get('move') or s['text']}" for s in steps]


@pytest.mark.parametrize(
    ("choice", "then", "ending"),
    [
        ("HUFF 15", "18-14 10x17", ["2. 9-13, huff 15", "2... 18-14", "3. 10x17"]),
        ("ACCEPT", "18x11 8x15", ["2. 9-13", "2... 18x11", "3. 8x15"]),
        (None, "18x11 8x15", ["2. 9-13", "2... 18x11", "3. 8x15"]),
        (
            "ACCEPT B:W18,21,23-32:B1-8,10,12,13,15",
            "15x22 25x18",
            ["2. new position", "2. 15x22", "2... 25x18"],
        ),
    ],
    ids=["huffed", "let stand", "condoned", "corrected"],
)
def test_the_state_the_review_and_the_pdn_number_alike(serve, choice, then, ending):
    table = serve(Terms(laws=Laws.CLASSIC))
    table.play("11-15 22-18")
    table.touch(9, 13)
    if choice:
        assert table.command(choice).is_success
        table.touch(*table.occupied ^ table.table.status.position.occupied)
    for text in then.split():
        start, end = map(int, re.split("[-x]", text))
        jumped = {"10x17": [14], "18x11": [15], "8x15": [11], "15x22": [18], "25x18": [22]}
        table.touch(start, end, *jumped.get(text, []))
    review = table.keeper.get("/api/game").json()
    assert listed(table.state()["steps"])[2:] == listed(review["steps"])[2:] == ending
    pdn = " ".join(review["pdn"].split())
    assert ending[1] in pdn
    assert ending[2].removeprefix("2... ") in pdn


@pytest.mark.parametrize(
    ("variant", "before", "after", "said"),
    [
        ("english", "B:W18,32:B1,15", "W:W18,32:B1", "7. 15-19, huff 19"),
        ("english", "B:W18,26,32:B1,15", "W:W26,32:B1", "7. 15x22, huff 22"),
        ("english", "W:W18,32:B1,15", "B:W27:B1,15", "7... 32-27, huff 18"),
        ("english", "W:W18,32:B1", "B:W22,32:B1", "7... 18-22"),
        ("english", "W:W18,32:B1", "W:W22,32:B1", "7... new position"),
        ("english", "W:W18,32:B1", "B:W32:B1", "7... new position"),
        ("russian", "W:Wa1,c3:Bd4,h8", "B:Wb2:Bd4,h8", "7... a1-b2, huff c3"),
    ],
)
def test_a_setup_reads_as_what_the_positions_show(variant, before, after, said):
    start, position = (read_fen(fen, VARIANTS[variant]) for fen in (before, after))
    assert listed(steps_json(Game(start, (Setup(position),), first_move=7))) == [said]


def test_a_request_is_refused_once_its_game_or_move_has_changed(serve):
    table = serve()

    def aim():
        return {name: table.state()[name] for name in ("game", "move")}

    def statuses(aim):
        bodies = {"command": {"command": "RESIGN"}, "new": {}, "tags": {"black": "Ann"}}
        posts = (table.keeper.post(f"/api/{to}", json=body | aim) for to, body in bodies.items())
        return {reply.status_code for reply in posts}

    at_the_start = aim()
    table.play("11-15")
    after_one_move = aim()
    table.touch(15, 11)
    table.play("9-13")
    assert statuses(at_the_start) == statuses(after_one_move) == {409}
    assert (table.moves(), table.state()["names"]["black"]) == (["9-13"], "Black")

    assert table.keeper.post("/api/new", json=aim()).is_success
    assert aim()["move"] == at_the_start["move"]
    assert statuses(at_the_start) == statuses({"game": at_the_start["game"]}) == {409}
    assert table.keeper.post("/api/command", json={"command": "DRAW", **aim()}).is_success


def test_two_phones_that_compel_one_jump_take_no_move_back(serve):
    table = serve()
    table.play("11-15 22-18")
    table.touch(9, 13)
    order = {"command": "TAKEBACK", "move": table.state()["move"]}
    assert [table.keeper.post("/api/command", json=order).status_code for _ in "12"] == [200, 409]
    assert table.moves() == ["11-15", "22-18"]


@pytest.mark.parametrize("mode", [Mode.TOURNAMENT, Mode.RECORD])
def test_the_public_reads_of_a_fault_only_once_the_game_is_over(serve, mode):
    table = serve(Terms(mode=mode))

    def named(client):
        with table.socket(client) as live:
            texts = [live.recv(), live.recv()]
        texts += [client.get(path).text for path in ("/game.pdn", "/api/game", "/api/state")]
        return set(re.findall("missed.jump|illegal|Taken back at", "".join(texts)))

    table.play("11-15 22-18")
    table.touch(9, 13)
    table.touch(18, 11, 15)
    assert table.moves(table.public) == ["11-15", "22-18", None, "18x11"]
    assert ("missed jump" in named(table.keeper), named(table.public)) == (True, set())
    table.command("TAKEBACK")
    table.command("TAKEBACK")
    assert ("missed jump" in named(table.keeper), named(table.public)) == (True, set())
    table.command("DRAW")
    assert "missed jump" in named(table.public)
    table.command("REOPEN")
    assert named(table.public) == set()


@pytest.mark.parametrize(
    ("fen", "reason"),
    [("B:W:B", "both sides"), ("B:W21:B", "both sides"), ("W:W5:B1", "White has no move")],
)
def test_a_start_with_nothing_to_play_is_refused(serve, fen, reason):
    table = serve()
    asked = table.keeper.get("/api/position", params={"fen": fen})
    for reply in (asked, table.keeper.post("/api/new", json={"fen": fen})):
        assert (reply.status_code, reason in reply.json()["error"]) == (400, True)


def test_a_program_asks_for_the_legal_moves_and_expects_one(serve):
    table = serve(Terms(Position.start(VARIANTS["russian"])))
    legal = table.command("legal").json()
    assert (legal["side"], len(legal["moves"]), "c3-d4" in legal["moves"]) == ("white", 7, True)
    assert table.public.post("/api/command", json={"command": "LEGAL"}).status_code == 401
    assert table.command("EXPECT c3-c4").status_code == 409
    table.command("EXPECT c3-d4")
    table.command("SHOW a1 h8")
    state = table.command("STATE").json()
    assert state == table.state()
    assert (state["marks"]["expected"], state["marks"]["shown"]) == ([22, 18], [4, 29])
    assert (state["marks"]["ballot"], state["call"]["text"]) == ([], "White is to play c3-d4.")
    table.play("c3-d4")
    assert (table.state()["marks"]["expected"], table.state()["final"]) == ([], True)
    table.command("DRAW")
    assert table.command("LEGAL").json()["moves"] == []


@pytest.mark.parametrize(
    ("text", "seconds"),
    [("5m+3", "300+3"), ("40/1h30m:30M+30s", "40/5400:1800+30"), ("move2.5m+1m", "move150+60")],
)
def test_a_control_may_name_its_units_and_is_kept_in_seconds(text, seconds):
    assert TimeControl.parse(text) == TimeControl.parse(seconds)


def test_a_control_that_looks_like_minutes_keeps_its_meaning_and_gets_a_notice():
    assert TimeControl.parse("5+3").black[0].time == 5000
    offers = {"5+3": "5m+3", "10": "10m", "90+30": "90m+30", "40/120:30": "40/120m:30m"}
    for text, offer in offers.items():
        assert minutes_notice(text).endswith(f"for minutes, write {offer}")
    for text in ("300+3", "60+1", "5m+3", "5s+3", "acf", "move30", "-", "30/3600"):
        assert minutes_notice(text) is None
