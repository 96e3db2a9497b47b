"""`crownhead games replay`."""

import itertools
import json
from typing import Annotated, Any

import typer

from crownhead.cli.errors import SOMETHING_WRONG, fail, failing_on, printable, warn
from crownhead.cli.games.options import GameArgument, opened_store
from crownhead.cli.games.view import ruling_text
from crownhead.cli.printing import counted, printing
from rules import Game


def replay(
    game_id: GameArgument,
    events: Annotated[
        bool, typer.Option("--events", help="Print the calls as JSON Lines.")
    ] = False,
    journal: Annotated[
        bool, typer.Option("--journal", help="Print the journal itself, for a bug report.")
    ] = False,
) -> None:
    """Referee a game's journal again, to settle a dispute. The stored game is not changed.

    Exits 1 if the calls differ from those that were made at the table.
    """
    with opened_store() as store:
        stored = store.get(game_id)
    if not stored.journal:
        fail(f"game {game_id} has no journal, as it was imported; try `crownhead games show`")
    with printing():
        if journal:
            print(printable("\n".join(stored.journal)))
            return
        calls, game = _print_calls(stored.journal, events)
        for now, then in itertools.zip_longest(calls, stored.rulings):
            if _substance(now) != _substance(then):
                if _is_older(stored.journal) and game.moves == stored.revisions[0].game.moves:
                    warn("the same moves as at the table, where an earlier referee made the calls")
                    return
                fail(
                    f"the replay differs from the game as it was refereed. First difference:\n"
                    f"  then: {ruling_text(then) if then else 'no further call'}\n"
                    f"  now:  {ruling_text(now) if now else 'no further call'}",
                    SOMETHING_WRONG,
                )
        warn(f"{counted(len(calls), 'call')}, the same as at the table")


def _print_calls(journal: list[str], as_json: bool) -> tuple[list[dict[str, Any]], Game]:
    from rules.referee import Final, GameStarted, JournalError, Referee, describe, read_journal

    calls, game = [], None
    with failing_on(JournalError, status=SOMETHING_WRONG):
        terms, items = read_journal(journal)
        judge = Referee(terms)
        for item in items:
            for event in judge.handle(item):
                game = event.last_game if isinstance(event, GameStarted) else game
                calls.append(event.as_json())
                if as_json:
                    print(json.dumps(calls[-1]))
                elif not isinstance(event, Final):  # it would repeat each move
                    words = describe(event, judge.status.names, judge.terms.start.variant)
                    print(printable(f"{event.t / 1000:9.3f} s  {words}"))
    return calls, game or judge.second_look().game


def _is_older(journal: list[str]) -> bool:
    from rules.referee.journal import JOURNAL_VERSION

    return bool(json.loads(journal[0])["journal"] < JOURNAL_VERSION)


def _substance(call: dict[str, Any] | None) -> dict[str, Any] | None:
    """Wording may change from one release to the next."""
    return call and {name: value for name, value in call.items() if name != "text"}
