"""Reading the PDN files that a command is given."""

import sys
from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path

from crownhead.cli.errors import warn
from crownhead.cli.printing import progress
from rules import Variant
from rules.pdn import ReadGame, read_pdn
from rules.text import TextError, text_lines

_LONG_FILE = 500_000
"""Bytes from which reading takes long enough for a progress bar."""


class UnreadableError(Exception):
    """The message names the file, the cause and the fix."""


def pdn_games(file: Path, variant: Variant) -> Iterator[ReadGame]:
    """The games of a file, or of standard input for `-`. Their warnings are printed.

    A notice about the encoding is printed once, and is a warning of every game from there on.
    """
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
