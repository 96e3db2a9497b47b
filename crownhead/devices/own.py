"""`[sensor_file]`, `[[output_file]]` and `[series_file]`: parts of the owner's own, in Python."""

import runpy
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator

from crownhead.devices.kinds import Device, Sensor, TableAccess
from crownhead.sections import Audience, Section
from crownhead.table.series import Series
from firmware_bridge import DeviceError
from rules import Game
from rules.referee import Input, Terms, header_line, input_line, read_journal


class _OwnFile(Section):
    file: Annotated[
        Path, AfterValidator(lambda at, info: Path(info.context or "", at.expanduser()))
    ]
    """From the folder of the settings. It runs only when the table does."""

    @contextmanager
    def _function(self, name: str) -> Iterator[Any]:
        try:
            yield runpy.run_path(str(self.file))[name]
        except Exception as error:
            raise DeviceError(
                f"{self.file} cannot be used ({error!r}); check it, and its function `{name}`"
            ) from None

    def _start(self, access: TableAccess) -> Any:
        table = access.table

        def send(item: Input) -> None:
            """What a journal could not hold must not reach the loop."""
            try:
                _, [sound] = read_journal([header_line(table.terms), input_line(item)])
                table.send(replace(sound, t=min(sound.t, table.now())))
            except Exception as error:
                table.report(self.file.name, error)

        with self._function("connect") as connect:
            return access.start(connect(access.board, send, table.now))


class OwnSensorSettings(_OwnFile, Sensor):
    def connect(self, access: TableAccess) -> None:
        self._start(access)


class OwnOutputSettings(_OwnFile, Device):
    audience: Audience = "players"

    def connect(self, access: TableAccess) -> None:
        access.attach(self._start(access), arbiter=self.audience == "arbiter")


class OwnSeriesSettings(_OwnFile):
    def series(self, terms: Terms) -> Series:
        """Raises `DeviceError` unless it can give a first game on these terms."""
        with self._function("next_game") as next_game:
            return _OwnSeries(next_game, terms)


class _OwnSeries(Series):
    sets_position = True

    def __init__(self, next_game: Callable[[Terms, Game | None], Terms], terms: Terms) -> None:
        self._next_game = next_game
        self._first = self.following(terms, None)

    def first(self, terms: Terms) -> Terms:
        return self._first

    def following(self, terms: Terms, last: Game | None) -> Terms:
        chosen = self._next_game(terms, last)
        if not isinstance(chosen, Terms) or chosen.start.variant is not terms.start.variant:
            raise ValueError(f"next_game must return Terms for {terms.start.variant.name}")
        if not all(isinstance(text, str) for tag in chosen.tags.items() for text in tag):
            raise ValueError("next_game must give its tags as text")
        return read_journal([header_line(chosen)])[0]
