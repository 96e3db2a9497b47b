"""What other people's pages and programs see: listed origins, and the stream's overlay."""

import re
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from crownhead.origins import checked_origin
from rules.referee import Terms, TimeControl
from tests.crownhead.web.tables import PIN

CALL = """([url, options]) => fetch(url, options).then(
    async (reply) => [reply.status, await reply.json()], () => "blocked")"""
LISTEN = """(url) => new Promise((done) => {
    const socket = new WebSocket(url.replace("http", "ws") + "api/live");
    socket.onmessage = ({ data }) => JSON.parse(data).steps && done(JSON.parse(data).steps.length);
    socket.onclose = () => done("blocked");
})"""


@pytest.fixture
def own_site(tmp_path, held):
    """Starts a programmer's web server, and gives its origin."""

    def start():
        folder = tmp_path / "site"
        folder.mkdir(exist_ok=True)
        handler = partial(SimpleHTTPRequestHandler, directory=folder)
        server = held.enter_context(ThreadingHTTPServer(("127.0.0.1", 0), handler))
        threading.Thread(target=server.serve_forever, args=(0.02,)).start()
        held.callback(server.shutdown)
        return f"http://127.0.0.1:{server.server_port}"

    return start


def test_a_listed_origin_may_watch_and_with_the_pin_act(serve, own_site, chromium, held):
    listed, other = own_site(), own_site()
    table = serve(origins=[f"{listed.upper()}/"], delay=3600)
    table.play("11-15")
    page = held.enter_context(chromium.new_context()).new_page()
    # The browser is unlocked, and sends its cookie to the table from any port of this host.
    cookies = table.keeper.cookies.items()
    page.context.add_cookies([{"name": k, "value": v, "url": table.url} for k, v in cookies])

    def call(path, **options):
        return page.evaluate(CALL, [table.url + path, options])

    def pause(pin=None, **options):
        headers = {"Content-Type": "application/json"}
        headers |= {"Authorization": f"Bearer {pin}"} if pin else {}
        body = '{"command": "PAUSE"}'
        return call("api/command", method="POST", headers=headers, body=body, **options)

    page.goto(other)
    assert [call("api/state"), pause(PIN), page.evaluate(LISTEN, table.url)] == ["blocked"] * 3

    page.goto(listed)
    assert (call("api/state")[1]["steps"], page.evaluate(LISTEN, table.url)) == ([], 0)
    assert call("nowhere")[0] == 404
    assert (pause()[0], pause("1")[0], pause(credentials="include")) == (401, 401, "blocked")
    assert not table.table.status.paused
    assert pause(PIN)[0] == 200
    assert table.table.status.paused
    _, state = call("api/state", headers={"Authorization": f"Bearer {PIN}"})
    assert state["steps"][0]["move"] == "11-15"


def test_a_table_that_lists_itself_still_knows_its_own_page(serve):
    table = serve(origins=["http://crownhead.local"])
    own = {"Host": "crownhead.local", "Origin": "http://crownhead.local"}
    own["Cookie"] = "; ".join(map("=".join, table.keeper.cookies.items()))
    assert table.public.post("/api/command", json={"command": "PAUSE"}, headers=own).is_success


@pytest.mark.parametrize(
    ("given", "sent"),
    [
        ("http://localhost:3000", "http://localhost:3000"),
        (" HTTPS://Club.Example:443/ ", "https://club.example"),
        ("http://[::1]:443", "http://[::1]:443"),
    ],
)
def test_an_origin_is_kept_as_a_browser_sends_it(given, sent):
    assert checked_origin(given) == sent


@pytest.mark.parametrize(
    "given",
    ["", "*", "null", "localhost:3000", "http://*.a", "http://a/b", "file:///a", "http://a:70000"],
)
def test_what_is_no_origin_is_refused_with_an_example(given):
    with pytest.raises(ValueError, match="as in http://localhost:3000"):
        checked_origin(given)


def test_the_overlay_shows_the_public_game_on_a_clear_ground(serve, browse):
    from playwright.sync_api import expect

    table = serve(Terms(clock=TimeControl.parse("300")), delay=3600)
    table.keeper.post("/api/tags", json={"black": "<b>Ann</b>"}).raise_for_status()
    table.play("11-15 22-18 15x22")
    page = browse(table, "overlay", viewport={"width": 500, "height": 655})
    expect(page.locator('[data-square="11"] .piece.black')).to_be_visible()
    expect(page.locator(".near .name")).to_have_text("Black")

    table.page.feed.delay = 0
    expect(page.locator('[data-square="22"] .piece.black')).to_be_visible()
    expect(page.locator(".near .name")).to_have_text("<b>Ann</b>")
    expect(page.locator(".caption")).to_have_text(re.compile("15.22"))
    expect(page.locator(".far .clock.running")).to_be_visible()
    for ground in ("html", "body", "main"):
        expect(page.locator(ground)).to_have_css("background-color", "rgba(0, 0, 0, 0)")
    assert page.locator(".tile").bounding_box()["height"] <= 655

    table.command("RESIGN WHITE")
    expect(page.locator(".caption")).to_have_text("<b>Ann</b> won")
    table.command("NEW")
    expect(page.locator('[data-square="11"] .piece.black')).to_be_visible()
    expect(page.locator(".caption .tag")).to_have_count(0)
