"""`[voice]`: the calls, spoken."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from crownhead.devices.kinds import Device, TableAccess
from crownhead.sections import Share
from crownhead.table import Table
from firmware_bridge import Output, Voice
from rules.referee import Event, Laws, Mode, Status


class VoiceSettings(Device):
    enabled: bool | None = None
    """By default it speaks, except in tournaments and under classic laws."""
    volume: Share = 0.5
    voice: Annotated[str, Field(pattern=r"^\w[\w+/-]*$")] = "en"

    def connect(self, access: TableAccess) -> None:
        if self.enabled is False:
            return
        table = access.table
        voice = Voice(send=table.send, now=table.now, volume=self.volume, voice=self.voice)
        access.start(voice)
        access.attach(voice if self.enabled else _WhereTalkIsAllowed(voice, table))


@dataclass
class _WhereTalkIsAllowed:
    """Each game has its own terms, and there is no talk in tournaments or under classic laws."""

    voice: Output
    table: Table

    def publish(self, events: Sequence[Event], status: Status) -> None:
        terms = self.table.terms
        if terms.mode is not Mode.TOURNAMENT and terms.laws is not Laws.CLASSIC:
            self.voice.publish(events, status)
