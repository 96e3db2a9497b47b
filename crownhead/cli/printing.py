"""What the commands for records share: reading PDN files, progress bars, and printing."""

from __future__ import annotations

import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from crownhead.cli.errors import fail, printable, warn
from rules import Variant

if TYPE_CHECKING:
    from rules.pdn import ReadGame

_LONG_FILE = 500_000
"""Bytes from which reading takes long enough for a progress bar."""


class UnreadableError(Exception):
    """The message names the file, the cause and the fix."""


def pdn_games(file: Path, variant: Variant) -> Iterator[ReadGame]:
    """The games of a file, or of standard input for `-`. Their warnings are printed.

    A notice about the encoding is printed once, and is a warning of every game from there on.
    """
    from rules.pdn import read_pdn
    from rules.text import TextError, text_lines

    read, notices = None, []

    def notify(notice: str) -> None:
        notices.append(notice)
        warn(f"{file}: {notice}")

    try:
        with nullcontext(sys.stdin.buffer) if str(file) == "-" else file.open("rb") as stream:
            size = file.stat().st_size if file.is_file() else 0
            with progress(file.name, size, shown=size > _LONG_FILE) as reached:
                for read in read_pdn(text_lines(stream, notify=notify), variant):
                    for warning in read.warnings:
                        warn(f"{file}: game {read.number}, {warning}")
                    if size:
                        reached(stream.tell())
                    yield replace(read, warnings=notices + read.warnings) if notices else read
    except OSError as error:
        raise UnreadableError(f"cannot read {file}: {error.strerror}; give a PDN file") from error
    except TextError as error:
        raise UnreadableError(f"cannot read {file}: {error}") from error
    if read is None:
        raise UnreadableError(
            f'found no games in {file}; PDN has tags like [Event "Club night"] or moves like '
            "1. 11-15 23-19"
        )


@contextmanager
def progress(label: str, total: int, shown: bool) -> Iterator[Callable[[int], None]]:
    """A bar on standard error, if that is a terminal. Call the result with how much is done."""
    if not (shown and sys.stderr.isatty()):
        yield lambda _: None
        return
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    console = Console(stderr=True, soft_wrap=True)
    with Progress(console=console, transient=True, redirect_stdout=sys.stdout.isatty()) as bar:
        task = bar.add_task(escape(printable(label)), total=total)
        yield lambda done: bar.update(task, completed=done)


@contextmanager
def printing() -> Iterator[None]:
    """Standard output as UTF-8. A reader that leaves early, such as `head`, is no fault."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    try:
        try:
            yield
        finally:
            sys.stdout.flush()
    except OSError as error:
        if error.filename is not None:  # Some other file, and not the output.
            raise
        # Python flushes once more as it exits.
        with suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):
            fail(f"cannot write the output: {error.strerror}")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
