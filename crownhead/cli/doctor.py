"""`crownhead doctor`."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from crownhead.cli import table_options as options
from crownhead.cli.errors import SOMETHING_WRONG, warn
from crownhead.cli.options import EncodingOption
from crownhead.cli.printing import printing

if TYPE_CHECKING:
    from crownhead.bringup import Finding
    from crownhead.settings import Settings

_UNASKED = "To find dead, stuck and ghosting switches, run `crownhead doctor --guided`."


def doctor(
    settings_file: options.SettingsOption = None,
    guided: Annotated[
        bool | None,
        typer.Option(
            "--guided/--quick",
            help="Test every switch, diode and LED with your help, or ask nothing.",
            show_default="guided in a terminal",
        ),
    ] = None,
    encoding: EncodingOption = None,
) -> None:
    """Test every part of the table, and name each fault with its fix."""
    from crownhead import bringup, home
    from crownhead.cli.guiding import print_findings

    usual = home.settings_file()
    path = settings_file or (usual if os.path.lexists(usual) else None)
    settings = options.chosen_settings(path)
    if not path:
        warn(f"There is no {usual}, so the defaults are tried. `crownhead setup` writes it.")
    findings = print_findings(bringup.check_devices(settings))
    if guided is None:
        guided = bool(sys.stdin and sys.stdin.isatty())
    findings += print_findings(_examined(bringup.usable_board(settings, findings), guided))
    faults = sum(finding.level is bringup.Level.FAULT for finding in findings)
    with printing():
        print(f"Faults found: {faults}." if faults else "No fault was found.")
    if faults:
        raise typer.Exit(SOMETHING_WRONG)


def _examined(settings: Settings | None, guided: bool) -> Iterator[Finding]:
    from crownhead import bringup
    from crownhead.cli.guiding import Dialogue
    from firmware_bridge import DeviceError

    if not settings:
        return
    layout, dialogue = bringup.layout_of(settings), Dialogue()
    tests = [bringup.examine_leds] if guided and settings.leds else []
    tests += [bringup.examine_switches if guided else bringup.glance]
    try:
        with bringup.open_probe(settings) as probe:
            for test in tests:
                yield from dialogue.follow(test(layout), probe, layout.board)
    except DeviceError as error:
        yield bringup.Finding(bringup.Level.FAULT, "board", str(error))
    if not guided:
        warn(_UNASKED)
