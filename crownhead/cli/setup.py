"""`crownhead setup`."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, Annotated

import typer

from crownhead.cli import table_options as options
from crownhead.cli.errors import SOMETHING_WRONG, fail
from crownhead.cli.options import EncodingOption, VariantOption, chosen_variant
from crownhead.cli.printing import printing

if TYPE_CHECKING:
    from crownhead.bringup import Changes, Finding, FoundSensor
    from crownhead.cli.guiding import Dialogue
    from crownhead.settings import Settings

_INTRODUCTION = (
    "Any wiring order will do: one piece shows it. Sit so that the corner square at your left hand "
    "is a playing square. Ctrl-C leaves the settings as they are."
)
_NOTHING_FOUND = (
    "No board or camera was found. Plug one in, with a cable that carries data, or name it with "
    "--nano, --dgt or --camera. With no hardware, try `crownhead demo`."
)


def setup(
    settings_file: options.SettingsOption = None,
    gpio: Annotated[
        bool, typer.Option("--gpio", help="Reeds on this Raspberry Pi's pins.")
    ] = False,
    nano: Annotated[str | None, typer.Option(metavar="PORT", help="Reeds on a Nano.")] = None,
    dgt: Annotated[str | None, typer.Option(metavar="PORT", help="A DGT board.")] = None,
    camera: Annotated[
        str | None, typer.Option(metavar="SOURCE", help="A camera: 0, a device, picamera or a URL.")
    ] = None,
    leds: Annotated[
        bool | None,
        typer.Option(help="Whether a reed board has LEDs.", show_default="it asks"),
    ] = None,
    variant: VariantOption = None,
    encoding: EncodingOption = None,
) -> None:
    """Find the board or camera, learn it, and write the settings."""
    from crownhead import bringup, home
    from crownhead.cli.guiding import Dialogue, print_findings
    from crownhead.settings import SettingsError, read_settings
    from firmware_bridge import DeviceError

    addresses = {"nano": nano, "dgt": dgt, "camera": camera, "matrix": "" if gpio else None}
    named = [bringup.FoundSensor(name, at) for name, at in addresses.items() if at is not None]
    if len(named) > 1 or "" in (nano, dgt, camera):
        fail("Name one sensor: --gpio, --nano PORT, --dgt PORT or --camera SOURCE")
    if camera:
        _check_source(camera)
    path = settings_file or home.settings_file()
    old_file, dialogue = path if os.path.lexists(path) else None, Dialogue()
    changes: Changes = {"game": {"variant": chosen_variant(variant).name}} if variant else {}
    try:
        before = read_settings(old_file, changes)
        sensor = named[0] if named else _found(before, dialogue)
        changes |= bringup.with_sensor(before, sensor)
        if sensor.section in ("matrix", "nano"):
            changes |= _led_section(before, leds, dialogue)
            learnt, findings = _learnt(read_settings(old_file, changes), dialogue)
            changes |= learnt
        else:
            findings = bringup.check_sensor(read_settings(old_file, changes))
        if not old_file:
            changes["voice"] = {"volume": 0.5}
        bringup.write_settings(path, changes)
    except (DeviceError, SettingsError) as error:
        fail(str(error))
    print_findings(findings)
    with printing():
        print(f"The settings for {sensor} are in {path}.")
        print("Next, `crownhead doctor` tests every part, and `crownhead play` referees.")
    if any(finding.level is bringup.Level.FAULT for finding in findings):
        raise typer.Exit(SOMETHING_WRONG)


def _check_source(camera: str) -> None:
    from vision import VisionError
    from vision.cameras import opener

    try:
        opener(camera)
    except VisionError as error:
        fail(str(error))


def _found(settings: Settings, dialogue: Dialogue) -> FoundSensor:
    from crownhead.bringup import find_sensors

    dialogue.say("Looking for boards and cameras.")
    sensors, notes = find_sensors(settings)
    for note in notes:
        dialogue.say(note.text)
    if not sensors:
        fail(_NOTHING_FOUND)
    if len(sensors) == 1:
        dialogue.say(f"Setting up {sensors[0]}.")
        return sensors[0]
    return sensors[dialogue.choose("What senses the pieces?", list(map(str, sensors)))]


def _led_section(settings: Settings, leds: bool | None, dialogue: Dialogue) -> Changes:
    if leds is None:
        question = "Is there an LED under each playing square?"
        leds = bool(settings.leds) or dialogue.choose(question, ["yes", "no"]) == 0
    return {"leds": {} if leds else None}


def _learnt(settings: Settings, dialogue: Dialogue) -> tuple[Changes, list[Finding]]:
    from crownhead import bringup

    layout = bringup.layout_of(settings)
    with bringup.open_probe(settings) as probe:
        dialogue.say(_INTRODUCTION)
        wiring = dialogue.follow(bringup.learn_wiring(layout, probe.leds), probe, layout.board)
    return bringup.with_wiring(settings, wiring), wiring.findings
