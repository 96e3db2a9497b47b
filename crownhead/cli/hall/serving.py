"""Keeping a hall running from the command line, until Ctrl-C."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from crownhead.cli.ballot import status_of
from crownhead.cli.console import stopped_by_signals
from crownhead.cli.errors import fail, printable
from crownhead.cli.hall.options import USUAL_PORT
from crownhead.hall.errors import HallError
from crownhead.hall.files import last_store, store_of
from rules.ballots import SheetError

if TYPE_CHECKING:
    from crownhead.hall.hall import Hall
    from crownhead.hall.running import Network, RunningHall


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except (HallError, SheetError) as error:
        fail(str(error), status_of(error))


@contextmanager
def stored_event(name: str | None) -> Iterator[Hall]:
    from crownhead.hall.hall import Hall
    from crownhead.hall.store import HallStore

    path = store_of(name) if name else last_store()
    if not path or not path.exists():
        fail(f"there is no event{f' called {name}' if name else ''}; `crownhead hall` starts one")
    with HallStore(path) as store:
        yield Hall(store)


def serve(
    state: Hall,
    network: Network,
    port: int | None,
    password: str | None,
    names: Iterable[str] = (),
    demo: Callable[[RunningHall, str], None] | None = None,
) -> None:
    """`demo` is called four times a second, with the hall and its address."""
    from crownhead.hall.pages import HallSite
    from crownhead.hall.running import running
    from crownhead.web import ServerError, addresses, listen, serving

    try:
        with (
            stopped_by_signals() as stopped,
            listen(
                network.host, USUAL_PORT if port is None else port, or_another=port is None
            ) as listener,
            running(state, network) as service,
            serving(
                HallSite(service, (password or state.keys.password).strip(), names).app, listener
            ),
        ):
            address = addresses(listener)[0]
            shown = "as you gave it" if password else state.keys.password
            _welcome(state, address, shown, kept=not demo)
            while not stopped.is_set():
                if demo:
                    demo(service, address)
                time.sleep(0.25)  # Not `wait`, whose lock a signal's handler may need.
    except ServerError as error:
        fail(str(error))


def _welcome(state: Hall, address: str, password: str, *, kept: bool) -> None:
    event = state.tournament
    lines = [
        f"{event.conditions.name}: {len(event.players)} players, "
        f"{len(event.started)} of {len(event.rounds)} rounds begun",
        f"Broadcast  {address}",
        f"Arbiter    {address}arbiter  (password: {password})",
        *([f"Kept in    {state.store.path}"] if kept else []),
        "Ctrl-C stops the hall.",
    ]
    print(printable("\n".join(lines)), file=sys.stderr, flush=True)
