"""The PIN, requests from other sites, and bad input."""

import re

import pytest
from starlette.routing import Route
from websockets.exceptions import InvalidStatus

from crownhead.simulator.demo import Demo
from crownhead.simulator.demo_boards import DgtDemoBoard
from crownhead.web import Lock
from crownhead.web.table import stored_secret
from crownhead.web.tries import TRIES_EACH, TRIES_IN_ALL, WINDOW_S, Tries
from rules import Position
from tests.crownhead.web.tables import PIN, every_route

OPEN_TO_ALL = {
    *("GET /", "GET /game.pdn", "GET /api/state", "GET /api/game", "GET /api/session"),
    *("GET /api/games", "GET /api/games/1", "GET /api/games/1/game.pdn"),
    *(
        "GET /api/games/1/diagram.svg",
        "POST /api/unlock",
        "POST /api/lock",
        "GET /overlay",
        "GET /api/position",
    ),
}


@pytest.fixture
def table(serve, held, tmp_path):
    """It has every route that a table can have, and a stored game."""
    board = DgtDemoBoard(Position.start(), held, "drive", tmp_path)
    table = serve(demo=lambda table: Demo(board, table))
    table.play("11-15 22-18")
    table.saved()
    return table


def test_every_route_but_those_for_watching_needs_the_pin(table):
    before = table.state(), table.stored()
    answers = {
        f"{method} {path}": table.public.request(method, path, json={"command": "NEW"}).status_code
        for method, path in every_route(table)
    }
    assert {route for route, status in answers.items() if status != 401} == OPEN_TO_ALL
    assert (table.state(), [each.game for each in table.stored()]) == (
        before[0],
        [each.game for each in before[1]],
    )


def test_another_sites_requests_are_refused_even_with_the_cookie(table):
    elsewhere = [
        {"Origin": "http://elsewhere.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "same-site"},
    ]
    for headers in elsewhere:
        for method, path in every_route(table):
            if method != "GET":
                assert table.keeper.request(method, path, headers=headers).status_code == 403
        with pytest.raises(InvalidStatus, match="403"):
            table.socket(table.keeper, headers=headers)
    own = {"Origin": table.url.rstrip("/")}
    assert table.keeper.post("/api/command", json={"command": "PAUSE"}, headers=own).is_success


def test_a_form_cannot_pass_for_json(table):
    reply = table.keeper.post("/api/command", content='{"command": "NEW"}')
    assert reply.status_code == 415
    assert table.moves() == ["11-15", "22-18"]


def test_only_local_and_listed_names_are_answered(serve):
    table = serve(names=["Board.Club.example"])

    def answered(host):
        return table.public.get("/api/state", headers={"Host": host}).is_success

    assert all(map(answered, ["crownhead.local", "pi:80", "[::1]:8", "board.club.example"]))
    assert not any(map(answered, ["elsewhere.example", "1.2.3.4.example", "a; script-src *"]))


def test_every_reply_has_the_security_headers(table):
    for path in ("/", "/static/shared/board.js", "/nowhere", "/api/setup"):
        headers = table.public.get(path).headers
        assert "default-src 'none'; script-src 'self'" in headers["content-security-policy"]
        assert "frame-ancestors 'none'" in headers["content-security-policy"]
        assert headers["x-content-type-options"] == "nosniff"


def test_tries_run_out_by_either_way_in_but_a_keeper_stays_in(table):
    def by_header(pin):
        return table.public.get("/api/setup", headers={"Authorization": f"Bearer {pin}"})

    assert by_header(PIN).is_success
    assert by_header("1").status_code == 401
    for guess in range(TRIES_EACH - 1):
        assert table.public.post("/api/unlock", json={"pin": f"é{guess}"}).status_code == 401
    for refused in (by_header(PIN), table.public.post("/api/unlock", json={"pin": PIN})):
        assert refused.status_code == 429
        assert "wait 5 min" in refused.json()["error"]
    assert table.command("PAUSE").is_success


def test_tries_are_limited_across_addresses_and_come_back():
    tries = Tries()
    for _ in range(TRIES_EACH):
        tries.fail("one", 0)
    assert (tries.wait("one", 10), tries.wait("other", 10)) == (WINDOW_S - 10, 0)
    for address in range(TRIES_IN_ALL):
        tries.fail(str(address), 100)
    assert (tries.wait("other", 110), tries.wait("other", 100 + WINDOW_S)) == (WINDOW_S - 10, 0)


def test_a_cookie_cannot_be_promoted_and_ends_with_the_pin(table):
    [(name, token)] = table.keeper.cookies.items()
    request = type("Request", (), {"headers": {}, "cookies": {name: token}})
    assert [Lock(pin, b"key").role(request) for pin in (PIN, "0000")] == ["keeper", None]

    table.keeper.post("/api/hand-over")
    promoted = table.keeper.cookies[name].replace("lever", "keeper")
    reply = table.public.get("/api/session", headers={"Cookie": f"{name}={promoted}"})
    assert reply.json()["role"] is None


def test_the_pin_is_made_once_and_kept_private(tmp_path):
    file, warnings = tmp_path / "new" / "pin", []
    first = stored_secret(file, warnings.append)
    assert re.fullmatch("[0-9]{6}", first.pin)
    assert (stored_secret(file, warnings.append), file.stat().st_mode & 0o077) == (first, 0)
    file.write_bytes(b"\xff\0")
    assert stored_secret(file, warnings.append).key != first.key
    assert not warnings
    assert stored_secret(file / "under-a-file", warnings.append).pin
    assert "lasts for this run only" in warnings[0]


BAD_BODIES = [b"", b"{", b"[]", b"\xff\xfe", b'{"nothing": 1}', b"[" * 5000, b" " * 100_000]
BAD_FIELDS = {
    "/api/command": [{"command": text} for text in ("", "dance", "NEW ?", "HUFF 999", "ACCEPT x")],
    "/api/new": [{"fen": "B:W99:B1"}, {"clock": "soon"}, {"mode": "x"}, {"ballot": "11-17"}],
    "/api/tags": [{"black": "x" * 201}, {"black": 5}],
    "/api/delay": [{"seconds": -1}, {"seconds": "NaN"}],
    "/api/games/1/edit": [{"ply": -1}, {"ply": 10**30}, {"ply": 1, "moves": "1-2"}, {"cut": True}],
    "/api/demo/touch": [{"square": 33}, {"square": 1, "piece": "x"}],
    "/api/setup/levels": [{"brightness": 2}, {"volume": 0.5}],
    "/api/setup/corners": [{"corners": [[1, 2]]}, {"corners": None}],
    "/api/setup/start": [{"name": "doctor"}],
    "/api/setup/answer": [{"answer": "yes"}],
    "/api/upload": [{"fen": "x"}],
}
BAD_ADDRESSES = [
    *("/api/games/x", "/api/games/" + "9" * 5000, "/api/games/-1", f"/api/games/{10**20}"),
    *("/api/games?skip=-1", "/api/games?since=monday", "/api/games?result=%00"),
    *("/api/games/1/diagram.svg?step=3", "/api/games/1/game.pdn?profile=x"),
    *("/static/%00", "/static/%2e%2e/site.py", "/static/" + "x" * 5000, "/api/setup/camera.jpg"),
]


def test_bad_input_is_told_why(table):
    json = {"Content-Type": "application/json"}
    replies = [table.keeper.get(address) for address in BAD_ADDRESSES]
    for path, bodies in BAD_FIELDS.items():
        replies += [table.keeper.post(path, json=body) for body in bodies]
        replies += [table.keeper.post(path, content=body, headers=json) for body in BAD_BODIES]
    for reply in replies:
        assert reply.is_client_error, (reply.request, reply.request.content[:80])
        assert reply.json()["error"]
    assert table.moves() == ["11-15", "22-18"]


def test_every_route_is_documented(table, pytestconfig):
    text = (pytestconfig.rootpath / "docs" / "page.md").read_text("utf-8")
    for route in table.page.routes:
        methods = route.methods - {"HEAD"} if isinstance(route, Route) else {"WS"}
        assert all(f"`{method} {route.path}`" in text for method in methods), route
