"""`crownhead flash`."""

from typing import Annotated

import typer

from crownhead.cli.errors import fail, failing_on, warn
from crownhead.cli.printing import printing
from firmware_bridge import DeviceError, nano


def flash(
    port: Annotated[
        str | None,
        typer.Argument(
            metavar="[PORT]",
            help="The Nano's serial port, such as /dev/ttyUSB0. "
            "Not needed for a Nano that has been flashed before.",
        ),
    ] = None,
) -> None:
    """Load the board's firmware into an Arduino Nano."""
    with failing_on(DeviceError):
        port = port or _only_nano()
        hello = nano.flash(port, warn)
    with printing():
        print(f"The Nano on {port} runs firmware {hello.digest}.")


def _only_nano() -> str:
    ports = nano.usb_ports()
    if not ports:
        fail("No USB serial port is there. Plug the Nano in, with a cable that carries data.")
    # Never a guess: the port may be a DGT board's, or some other project's Arduino.
    found = list(nano.find_nanos(ports))
    if len(found) != 1:
        fail(
            f"Name the Nano's port, as in `crownhead flash {(found or ports)[0]}`. It is the one "
            f"of these that goes when you unplug it: {', '.join(found or ports)}."
        )
    return found[0]
