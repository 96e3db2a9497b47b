import pytest

from crownhead.hall.event.entries import read_players
from crownhead.hall.event.model import Conditions
from crownhead.hall.event.tournament import Tournament
from crownhead.hall.hall import Dismissal, Hall
from crownhead.hall.hall_link import HallLink
from crownhead.hall.ledger import Copy
from crownhead.hall.link.messages import Incident, ReportedGame
from crownhead.hall.link.scorebook import Scorebook
from crownhead.hall.store import HallStore
from crownhead.hall.watch import alerts
from rules import Game, record
from rules.referee import Noticed, Reminder, Status


@pytest.mark.parametrize(("variant", "names"), [("english", ["29", "30"]), ("czech", ["a1", "c1"])])
def test_each_broken_switch_has_an_alert_that_names_its_square(tmp_path, variant, names):
    conditions = Conditions(name="Open", seed="1", variant=variant)
    event = Tournament(conditions=conditions).with_players(read_players(b"Name\nA\nB"))
    with HallStore(tmp_path / "event.sqlite") as store:
        hall = Hall(store, event.paired("match").with_round_started(None, 0))
        link = HallLink(hall, lambda *_: None)
        sheet = ReportedGame(
            id=min(hall.ledger.fixtures),
            record=record.encode(Game(conditions.start)),
            final=0,
            incidents=[
                Incident(t=9, event="broken_switch", kind="dead", detail=n) for n in ("29", "30")
            ],
        )
        hall.receive(Copy(sheet=sheet, account="", serial=1, at=0))
        first, second = sorted(alerts(hall, link))
        assert [first.text, second.text] == [f"The sensor of square {n} seems dead." for n in names]
        hall.record(Dismissal(id=first.id), note="")
        assert alerts(hall, link) == [second]


def test_the_arbiter_hears_once_that_a_table_is_lost_and_then_of_the_break(tmp_path):
    event = Tournament(conditions=Conditions(name="Open", seed="1"))
    with HallStore(tmp_path / "event.sqlite") as store:
        event = event.with_players(read_players(b"Name\nA\nB")).paired("match")
        hall, book = Hall(store, event.with_round_started(None, 0)), Scorebook("hall")
        game_id = min(hall.ledger.fixtures)
        game = Game(event.conditions.start, tags=book.tag_for(game_id))
        kinds = ["restore", "lost", "lost"]
        calls = [Reminder(t * 30_000, kind, (1,), "") for t, kind in enumerate(kinds)]
        for call in [*calls, Noticed(99_000, "break", "")]:
            book.note([call], Status(call.t, game, game.position))
        hall.receive(Copy(sheet=book.sheets[game_id], account="", serial=1, at=0))
        titles = [alert.title for alert in alerts(hall, HallLink(hall, lambda *_: None))]
    assert titles == ["break", "lost"]
