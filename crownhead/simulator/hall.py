"""A simulated tournament: real table programs, each in a process, with simulated hands."""

import multiprocessing
import os
import random
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Self

from crownhead import home
from crownhead.hall.director import Director
from crownhead.hall.event.model import Conditions
from crownhead.hall.event.tournament import Tournament
from crownhead.hall.files import membership_file
from crownhead.hall.hall import Hall
from crownhead.hall.link.membership import Membership, join, save_membership
from crownhead.hall.link.scorebook import GAME_TAG
from crownhead.hall.running import RunningHall
from crownhead.hall.store import HallStore
from crownhead.running import RunningTable
from crownhead.settings_file import SettingsFile
from crownhead.simulator.hands import CLUB, Hands, Style
from crownhead.table import Table, Timeline
from rules import ENGLISH, VARIANTS, Game, Move, Position, Side, Variant
from rules.ballots import GO_AS_YOU_PLEASE
from rules.referee import AgreeDraw, Press, Reading, Resign

DEMO_STYLE = replace(CLUB, think=(1500, 6000), miss_jump=0.015)
_BETWEEN_ROUNDS_SECONDS = 20


class LivePlayers:
    """Two players at a live table. They follow its lights, and otherwise move at random."""

    def __init__(
        self,
        table: Table,
        style: Style,
        seed: int,
        plies: int = 70,
        on_press: Callable[[str, int], None] = lambda *_: None,
    ) -> None:
        """They stop at so many plies. `on_press` is told the game and the ply, just beforehand."""
        self._table, self._style, self._plies, self._on_press = table, style, plies, on_press
        self._random = random.Random(seed)
        self._moved = False
        """Until then, a pause is that of a restart, which the next move ends."""

    def play(self) -> None:
        """Until the table closes."""
        self._show(self._table.status.position.occupied)
        while not self._table.closed:
            self._wait(self._random.randint(*self._style.think))
            status = self._table.status
            position, game = status.position, status.game
            if game.outcome:
                self._wait(2 * self._style.think[1])
                self._show(Position.start(position.variant).occupied)
            elif self._occupied != position.occupied:
                self._show(position.occupied)
            elif GAME_TAG not in game.tags or (status.paused and self._moved):
                continue
            elif len(game.entries) >= self._plies:
                self._give_up(position)
            else:
                self._move(game, status.ballot_move)

    def _move(self, game: Game, ballot: Move | None) -> None:
        position = game.position
        hands = Hands(position, self._style, self._random.randrange(2**32))
        free = position._replace(variant=position.variant.casual).legal_moves
        steps = [move for move in free if not move.victims]
        if not ballot and position.must_jump and steps and hands.chance(self._style.miss_jump):
            wrong = hands.random.choice(steps)
            hands.step(wrong.start, wrong.end)
            hands.wait((8000, 12_000))
            hands.take_back(wrong)
        else:
            hands.play(position, ballot or hands.random.choice(position.legal_moves))
            hands.clear_victims()
        began = self._table.now()
        for t, square, closed in hands.edges:
            self._wait(began + t - self._table.now())
            self._show(self._occupied | {square} if closed else self._occupied - {square})
        if self._occupied != position.occupied:
            self._wait(self._style.reach[0])
            self._on_press(game.tags[GAME_TAG].partition("/")[2], len(game.moves) + 1)
            self._table.ask(Press(self._table.now(), position.turn))
            self._moved = True

    def _give_up(self, position: Position) -> None:
        weaker = min(Side, key=lambda side: len(position.pieces(side)))
        level = len(position.pieces(weaker)) == len(position.pieces(weaker.opponent))
        now = self._table.now()
        self._table.ask(AgreeDraw(now) if level else Resign(now, weaker))

    def _show(self, occupied: frozenset[int]) -> None:
        self._occupied = occupied
        self._table.ask(Reading(self._table.now(), occupied))

    def _wait(self, ms: int) -> None:
        time.sleep(self._table.timeline.seconds_until(self._table.now() + ms) or 0)


@contextmanager
def linked_table(joined: Membership, speed: float = 1) -> Iterator[Table]:
    """What `crownhead play` opens in `CROWNHEAD_HOME`, less the devices and the page."""
    file = SettingsFile(None, {"game": {"variant": joined.variant, "mode": "tournament"}})
    start, timeline = Position.start(VARIANTS[joined.variant]), partial(Timeline, speed=speed)
    with RunningTable(file, start, home.store_file(), timeline=timeline) as running:
        running.join(joined)
        yield running.table


def demo_hall(store: HallStore, tables: int, variant: Variant) -> Hall:
    ballot = "three-move" if variant is ENGLISH else GO_AS_YOU_PLEASE
    conditions = Conditions(
        name="Crownhead demo", seed="1", variant=variant.name, clock="600+3", ballot=ballot
    )
    hall = Hall(store, Tournament(conditions=conditions))
    director = Director(hall)
    names = (f"Player {number}" for number in range(1, 2 * tables + 1))
    director.enter_players("\n".join(["Name", *names]).encode())
    director.pair("double-round-robin")
    director.start_round(1)
    return hall


def run_table(
    folder: Path, invitation: Connection, players: Callable[[Table], LivePlayers]
) -> None:
    """A table's process. It waits to be told the hall's address and its code."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the hall, which ends its tables.
    threading.Thread(target=_end_with_parent, daemon=True).start()
    os.environ["CROWNHEAD_HOME"] = str(folder)
    joined = join(*invitation.recv())
    save_membership(membership_file(), joined)
    with linked_table(joined) as table:
        threading.Thread(target=players(table).play, daemon=True).start()
        table.run()


def _demo_table(folder: Path, board: int, invitation: Connection) -> None:
    run_table(folder, invitation, lambda table: LivePlayers(table, DEMO_STYLE, board))


def _end_with_parent() -> None:
    """A hall that is killed outright cannot end its tables."""
    parent = multiprocessing.parent_process()
    while parent and parent.is_alive() and os.getppid() == parent.pid:
        time.sleep(0.5)
    os._exit(0)


class DemoTables:
    """Enter it before any thread is started or file opened: on Linux, the tables are forked."""

    def __init__(
        self, folder: Path, count: int, run: Callable[[Path, int, Connection], None] = _demo_table
    ) -> None:
        # Forking spares each table the second that it would take to import Crownhead.
        fork = sys.platform == "linux"
        context = (
            multiprocessing.get_context("fork") if fork else multiprocessing.get_context("spawn")
        )
        pipes = {board: context.Pipe() for board in range(1, count + 1)}
        self._uninvited = {board: ours for board, (ours, _) in pipes.items()}
        self._processes = [
            context.Process(
                target=run, args=(folder / f"table-{board}", board, theirs), daemon=True
            )
            for board, (_, theirs) in pipes.items()
        ]
        self._over_since: float | None = None

    def __enter__(self) -> Self:
        for process in self._processes:
            process.start()
        return self

    def __exit__(self, *_: object) -> None:
        for process in self._processes:
            process.kill()
        for process in self._processes:
            process.join()

    def invite(self, address: str, codes: Mapping[int, str]) -> None:
        while self._uninvited:
            board, pipe = self._uninvited.popitem()
            with suppress(OSError):
                pipe.send((address, codes[board]))

    def direct(self, service: RunningHall, address: str) -> None:
        """Do the organiser's part: hand out the codes, and start each round in its turn."""
        with service.hall.lock:
            ledger, event = service.hall.ledger, service.hall.tournament
            self.invite(address, {board: seat.code for board, seat in service.hall.seats.items()})
            if not event.coming or not all(map(ledger.result, ledger.fixtures)):
                self._over_since = None
            elif self._over_since is None:
                self._over_since = time.monotonic()
            elif time.monotonic() - self._over_since > _BETWEEN_ROUNDS_SECONDS:
                service.director.start_round(event.coming.number)
