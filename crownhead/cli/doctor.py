"""`crownhead doctor`."""

import sys
from typing import Annotated

import typer

from crownhead.cli import table_options as options
from crownhead.cli.errors import SOMETHING_WRONG, warn
from crownhead.cli.options import EncodingOption
from crownhead.cli.printing import printing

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
    from crownhead.bringup.procedures import examine
    from crownhead.cli.guiding import TerminalDialogue

    file, dialogue = options.table_settings(settings_file), TerminalDialogue()
    if not file.exists:
        warn(f"There is no {file.path}, so the defaults are tried. `crownhead setup` writes it.")
    if guided is None:
        guided = bool(sys.stdin and sys.stdin.isatty())
    if examine(file.settings, dialogue, guided=guided) and not guided:
        warn(_UNASKED)
    with printing():
        print(f"Faults found: {dialogue.faults}." if dialogue.faults else "No fault was found.")
    if dialogue.faults:
        raise typer.Exit(SOMETHING_WRONG)
