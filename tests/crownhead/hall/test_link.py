"""Who may say what to whom, and what a bad network does to it."""

import getpass
import random
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from starlette.routing import Route
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from crownhead.hall import broker
from crownhead.hall.broker import free_port
from crownhead.hall.errors import HallError
from crownhead.hall.hall_link import HallLink
from crownhead.hall.link import messages
from crownhead.hall.link.connection import Connection
from crownhead.hall.link.membership import join
from crownhead.hall.link.table_link import TableLink
from crownhead.hall.running import Network
from rules import Side
from rules.referee import Resign
from tests.crownhead.hall.venue import Venue, mosquitto, until


@pytest.fixture
def heard(monkeypatch):
    """Every message that reaches the hall, and every one that reaches a table."""
    log = {HallLink: [], TableLink: []}
    for kind, name in ((HallLink, "hear"), (TableLink, "_hear")):

        def spy(self, *message, kind=kind, real=getattr(kind, name)):  # noqa: B008
            real(self, *message)
            log[kind].append(message)

        monkeypatch.setattr(kind, name, spy)
    return log


@contextmanager
def existing_broker(folder, *lines):
    port = free_port("127.0.0.1")
    config = folder / "existing.conf"
    config.write_text("\n".join([f"listener {port} 127.0.0.1", "allow_anonymous true", *lines, ""]))
    with subprocess.Popen(
        [mosquitto(), "-c", config], stderr=subprocess.PIPE, text=True
    ) as process:
        try:
            assert any("running" in line for line in process.stderr)
            yield port
        finally:
            process.kill()


def forge(venue, culprit, victim):
    """One table's credentials are used to send the other's game, with a result that suits."""
    board = culprit.joined.board
    culprit.ask(Resign, Side.BLACK)
    until(lambda: venue.result(venue.fixture(board)))
    culprit.close()
    sheet = venue.hall.ledger.copies[venue.fixture(board).id].sheet
    sheet = messages.ReportedGame(**dict(sheet) | {"id": venue.fixture(victim.joined.board).id})
    report = venue.service.link.contact(board).report
    report = report.model_copy(update={"serial": 10**6, "sheet": sheet})
    member = culprit.joined
    with Connection(member.login, "culprit", "nothing", lambda *_: None, lambda: None) as client:
        assert client.settle(30)
        for account in (victim.joined.account, member.account):
            topic = messages.topic(member.hall, account, "hall")
            client.send(topic, messages.seal(report, member.secret, topic))
        until(lambda: venue.service.link.contact(board).report.serial == 10**6)
    assert not venue.result(venue.fixture(victim.joined.board))


def forgeries(heard, victim):
    theirs = [payload for topic, payload in heard[HallLink] if victim.joined.account in topic]
    return sum(b'"serial":1000000' in payload for payload in theirs)


def test_one_table_cannot_write_anothers_game(open_venue, heard):
    venue = open_venue()
    culprit, victim = venue.begin(2)
    forge(venue, culprit, victim)
    assert forgeries(heard, victim) == 0  # The broker itself stops what is sent in another's name.


def test_not_even_on_a_broker_that_lets_anyone_say_anything(open_venue, heard, tmp_path):
    with existing_broker(tmp_path) as port:
        venue = open_venue(Network(broker=f"mqtt://127.0.0.1:{port}"))
        culprit, victim = venue.begin(2)
        forge(venue, culprit, victim)
    assert forgeries(heard, victim) == 1


def test_a_table_cannot_listen_to_another(open_venue):
    venue = open_venue()
    listener, other = venue.begin(2)
    listener.close()
    topics = []
    with Connection(
        listener.joined.login, "x", "#", lambda t, _: topics.append(t), lambda: None
    ) as c:
        assert c.settle(30)
        other.play("11-15")
        until(lambda: venue.moves(venue.fixture(2)))
        own = messages.topic(listener.joined.hall, listener.joined.account, "table")
        venue.service.connection.send(own, b"last")
        until(lambda: topics)
    assert set(topics) == {own}


def test_repeated_and_reordered_messages_do_no_harm(open_venue, heard):
    venue = open_venue(clock="3600")
    [table], fixture = venue.begin(), venue.fixture(1)
    table.play("11-15", "23-19", "8-11")
    until(lambda: len(venue.moves(fixture)) == 3)
    venue.desk.do(f"/games/{fixture.id}/ruling", action="takeback")
    table.show(table.status.position.occupied)
    until(lambda: not table.status.to_clear)
    table.play("9-14", "22-17")
    until(lambda: len(venue.moves(fixture)) == 4)
    played, shuffle = table.status.game.moves, random.Random(1)

    old = heard[TableLink] * 2
    for message in shuffle.sample(old, len(old)):
        venue.service.connection.send(*message)
    venue.desk.do(f"/games/{fixture.id}/ruling", action="result", result="white")
    table.close()
    old = heard[HallLink] * 2
    for message in shuffle.sample(old, len(old)):
        venue.service.link.hear(*message)
        assert (venue.moves(fixture), venue.result(fixture)) == (played, "white")
    assert [each.points for each in venue.hall.ledger.standings()] == [2, 0]


def test_a_message_of_another_format_is_explained(monkeypatch):
    answer = messages.Answer(id="1")
    sealed = messages.seal(answer, "secret", "topic")
    assert messages.unseal(sealed, "secret", "topic") == answer
    monkeypatch.setattr(messages, "MESSAGE_FORMAT", 2)
    with pytest.raises(messages.MessageError, match="install the same Crownhead"):
        messages.unseal(sealed, "secret", "topic")


def test_a_code_works_once_and_guesses_are_limited(open_venue):
    venue = open_venue()
    venue.desk.do("/invite", number=1)
    code = venue.hall.seats[1].code
    first = join(venue.address, f"{code[:3]} {code[3:]}".lower())
    venue.desk.do("/invite", number=1)
    second = join(venue.address, venue.hall.seats[1].code)

    def let_in(member):
        with Connection(member.login, "x", "x", lambda *_: None, lambda: None) as client:
            return client.settle(30)

    until(lambda: let_in(second))
    assert not let_in(first)
    venue.desk.do("/invite", number=2)
    for _ in range(5):
        with pytest.raises(HallError, match="wrong or used"):
            join(venue.address, code)
    with pytest.raises(HallError, match="too many wrong codes"):
        join(venue.address, venue.hall.seats[2].code)


def test_every_route_of_the_arbiter_needs_the_password(open_venue):
    venue = open_venue()
    routes = [r for r in venue.site.routes if isinstance(r, Route) and "/arbiter/" in r.path]
    assert len(routes) > 20
    for route in (each for each in routes if not each.path.endswith("/lock")):
        path = route.path_format.format(id="1", number=1)
        reply = venue.public.request(max(route.methods - {"HEAD"}), path, json={})
        assert (path, reply.status_code) == (path, 401)
    assert venue.public.post("/arbiter/api/lock", json={"password": "king"}).status_code == 401
    with pytest.raises(InvalidStatus):
        connect(f"ws{venue.address[4:]}arbiter/api/live", proxy=None)


@pytest.fixture
def certificates(tmp_path):
    if not shutil.which("openssl"):
        pytest.skip("missing program: openssl")

    def make(name):
        pair = tmp_path / f"{name}.pem", tmp_path / f"{name}.key"
        command = "openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256"
        names = ["-subj", f"/CN={name}", "-addext", "subjectAltName=IP:127.0.0.1"]
        files = ["-out", pair[0], "-keyout", pair[1]]
        subprocess.run([*command.split(), *names, *files], check=True, capture_output=True)
        return pair

    return make


def plays_over_tls(venue):
    [table] = venue.begin()
    table.play("11-15")
    return until(lambda: venue.moves(venue.fixture(1))) and table.joined.login.tls


def test_tls_on_the_halls_own_broker(open_venue, certificates):
    certificate, key = certificates("hall")
    assert plays_over_tls(open_venue(Network(certificate=certificate, key=key)))


def test_tls_on_an_existing_broker_trusts_only_its_certificate(open_venue, certificates, tmp_path):
    (certificate, key), (other, _) = certificates("club"), certificates("other")
    lines = (f"certfile {certificate}", f"keyfile {key}", f"user {getpass.getuser()}")
    (passwords := tmp_path / "passwords").write_text(f"club:{broker._hashed('p@ss')}\n")
    lines += ("allow_anonymous false", f"password_file {passwords}")
    with existing_broker(tmp_path, *lines) as port:
        url = f"mqtts://club:p%40ss@127.0.0.1:{port}"
        stranger = Network(broker=url.replace("p%40ss", "guess"), certificate=certificate)
        with pytest.raises(HallError, match="refuses the login"), Venue(tmp_path, stranger) as out:
            out.open()
        with (
            pytest.raises(HallError, match="certificate is not trusted"),
            Venue(tmp_path, Network(broker=url, certificate=other)) as refused,
        ):
            refused.open()
        assert plays_over_tls(open_venue(Network(broker=url, certificate=certificate)))
