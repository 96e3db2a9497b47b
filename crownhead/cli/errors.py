"""How a command speaks of trouble: on standard error, with the design's exit status."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

import typer

SOMETHING_WRONG = 1
"""The input was read, and something in it is wrong."""
UNUSABLE = 2
"""Wrong usage, or input that cannot be read."""


def printable(text: str) -> str:
    """Users' text must not be able to steer the terminal."""
    return "".join(c if c.isprintable() or c == "\n" else " " for c in text)


def warn(message: str) -> None:
    print(f"crownhead: {printable(message)}", file=sys.stderr, flush=True)


def fail(message: str, status: int = UNUSABLE) -> NoReturn:
    warn(message)
    raise typer.Exit(status)


@contextmanager
def failing_on(*kinds: type[Exception], status: int = UNUSABLE) -> Iterator[None]:
    """For errors whose message names the cause and the fix."""
    try:
        yield
    except kinds as error:
        fail(str(error), status)
