"""`crownhead play`."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from crownhead.cli import table_options as options
from crownhead.cli.ballot import DECKS, status_of
from crownhead.cli.console import attach_terminal, stopped_by_signals
from crownhead.cli.errors import fail
from crownhead.cli.hall.joining import joined_hall, link_to_hall
from crownhead.cli.options import (
    BlackOption,
    EncodingOption,
    FenOption,
    SeedOption,
    VariantOption,
    WhiteOption,
    chosen_start,
)
from crownhead.cli.page import serve_page, take_port
from crownhead.cli.printing import printing
from rules import Game

if TYPE_CHECKING:
    from crownhead.settings import Settings
    from crownhead.table import Table
    from crownhead.table.rig import Rig
    from rules.referee import Event, Status

_OTHER_BOARDS = (
    "\nNo board is set up yet. With a webcam, run `crownhead play --camera 0`; "
    "for any other board, run `crownhead setup`."
)


def play(
    settings_file: options.SettingsOption = None,
    camera: Annotated[
        str | None,
        typer.Option(metavar="SOURCE", help="Watch by camera: 0, a device, picamera or a URL."),
    ] = None,
    corners: options.CornersOption = None,
    source: Annotated[
        Path | None,
        typer.Option(
            "--from",
            metavar="SOURCE",
            help="Play a sensor log, a video or a folder of photos as if it were live.",
        ),
    ] = None,
    speed: Annotated[
        float, typer.Option(metavar="N", help="How many times faster to play the recording.")
    ] = 1.0,
    events: options.EventsOption = False,
    rules: options.RulesOption = None,
    mode: options.ModeOption = None,
    clock: options.ClockOption = None,
    fen: FenOption = None,
    variant: VariantOption = None,
    black: BlackOption = None,
    white: WhiteOption = None,
    match: Annotated[
        bool | None, typer.Option(help="Change colours after each game, and keep the score.")
    ] = None,
    ballot: Annotated[
        str | None, typer.Option(metavar="DECK", help=f"Play a match of drawn openings: {DECKS}.")
    ] = None,
    seed: SeedOption = None,
    new: Annotated[
        bool, typer.Option("--new", help="Abandon an unfinished game; it stays in the store.")
    ] = False,
    log: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a sensor log of a reed board.")
    ] = None,
    host: options.HostOption = None,
    port: options.PortOption = None,
    set_up: Annotated[
        bool,
        typer.Option(
            "--set-up", help="If a device cannot be used, stay, so that the page can set it up."
        ),
    ] = False,
    encoding: EncodingOption = None,
) -> None:
    """Referee a live board, and store its games. Ctrl-C ends, and prints them as PDN."""
    from crownhead import home
    from crownhead.recordings import RecordingError, read_recording
    from crownhead.sensor_log import SensorLogWriter
    from crownhead.table.devices import Bench
    from crownhead.table.opening import open_table
    from crownhead.table.rig import Rig
    from firmware_bridge import DeviceError
    from rules.ballots import SheetError

    if not 0 < speed < float("inf") or (speed != 1 and not source):
        fail("--speed takes a number above 0, and goes with --from")
    if source and camera:
        fail("give --from or --camera, not both")
    if log and (source or camera):
        fail("--log writes what a reed board senses, so it does not go with --from or --camera")
    if source and str(source) != "-" and not source.exists():
        fail(f"cannot read {source}: there is no such file or folder")
    points = options.chosen_corners(corners)
    usual = home.settings_file()
    if joined := None if source else joined_hall():  # The hall's tables are silent.
        mode, variant, match, ballot = "tournament", variant or joined.variant, False, "none"
    file = settings_file or (usual if usual.exists() else None)
    settings = options.chosen_settings(
        file,
        _camera_sections(camera, points) if not source else None,
        rules=rules,
        mode=mode,
        clock=clock,
        fen=fen,
        variant=variant,
        black=black,
        white=white,
        match=match,
        ballot=ballot,
        ballot_seed=seed,
    )
    start = chosen_start(settings.game.variant, settings.game.fen)
    played, trouble = _Played(), None
    try:
        with ExitStack() as held:
            listener = take_port(settings.page, host, port, held)
            table = held.enter_context(
                open_table(settings, start, speed=speed, devices=not source, abandon=new)
            )
            held.enter_context(stopped_by_signals(table))
            table.attach(played, arbiter=True)
            writer = held.enter_context(SensorLogWriter(log, table.now)) if log else None
            bench = Bench(settings, table, held, writer.edge if writer else None)
            rig = Rig(bench, settings_file or usual, sensors=not source)
            unset = not (file or source or camera or points)
            _connect(rig, stay=set_up and bool(listener), advice=_OTHER_BOARDS * unset)
            store, delay = home.store_file(), joined.plan.delay if joined else 0
            page = None
            if listener:
                page = serve_page(listener, rig, store, held, speed=speed, delay=delay)
            if joined:
                link_to_hall(table, joined, held, page, settings.page.delay)
            _show(table, settings, held, events=events)
            if writer:
                table.overhear(writer.input)
            held.callback(lambda: played.add(table.last_game))
            table.run(read_recording(source, start, corners=points) if source else None)
    except SheetError as error:
        fail(str(error), status_of(error))
    except (DeviceError, RecordingError) as error:
        trouble = str(error)
    played.print(to_stderr=events)
    if trouble:
        fail(trouble)


def _connect(rig: Rig, *, stay: bool, advice: str) -> None:
    from firmware_bridge import DeviceError
    from rules.referee import Notice

    try:
        rig.connect()
    except DeviceError as error:
        if not stay:
            raise DeviceError(f"{error}{advice}") from None
        rig.table.send(Notice(rig.table.now(), "set_up", f"{error} The page has a Set up view."))


def _camera_sections(source: str | None, corners: object) -> dict[str, Any]:
    from crownhead.settings import sensor_sections

    camera = {"source": source, "corners": corners}
    given = {name: value for name, value in camera.items() if value is not None}
    return dict.fromkeys(sensor_sections()) | {"camera": given} if given else {}


def _show(table: Table, settings: Settings, held: ExitStack, *, events: bool) -> None:
    from crownhead.terminal import Keyboard, Printer, json_line
    from rules.referee import Noticed

    if not events:
        attach_terminal(table, settings, held, sys.stderr, live=True)
        return
    origin = table.timeline.origin
    stream = Printer(sys.stdout, lambda call, _: json_line(call, origin))
    warnings = Printer(sys.stderr, lambda call, _: call.text if isinstance(call, Noticed) else None)
    for printer in (stream, warnings):
        table.attach(held.enter_context(printer), arbiter=True)
    held.enter_context(Keyboard(table.send, table.now, warnings.say, None))


class _Played:
    """An output that keeps the latest games, to print them at the end."""

    _KEPT = 100

    def __init__(self) -> None:
        self._games: list[Game] = []

    def publish(self, events: Sequence[Event], status: Status) -> None:
        from rules.referee import GameStarted

        for call in events:
            if isinstance(call, GameStarted):
                self.add(call.last_game)

    def add(self, game: Game) -> None:
        self._games = [*self._games[-self._KEPT :], game]

    def print(self, *, to_stderr: bool) -> None:
        from rules.pdn import write_pdn

        games = (game for game in self._games if game.entries or game.comment)
        with printing():
            print("\n".join(map(write_pdn, games)), end="", file=sys.stderr if to_stderr else None)
