"""Changing a running table's brightness, volume and corners, and keeping them in its settings."""

import threading
from typing import Any

from crownhead.bringup import write_settings
from crownhead.settings import Settings, SettingsError, read_settings
from crownhead.table.rig import Rig
from crownhead.web.replies import RequestError
from firmware_bridge import DeviceError
from rules.referee import Notice

_LEVELS = {"brightness": ("strip", "leds"), "volume": ("voice", "voice")}
"""The part that has each level, and its section of the settings."""
_WRITING = threading.Lock()


def announce(rig: Rig, text: str) -> None:
    """Every output redraws on a notice, those that were connected just now too."""
    rig.table.send(Notice(rig.table.now(), "set_up", text))


def set_level(rig: Rig, name: str, share: float) -> str:
    """Like `set_corners`, it returns a note if the change could not be kept."""
    part, section = _LEVELS[name]
    if not (device := rig.parts.get(part)):
        raise RequestError(f"nothing here has a {name}; see [{section}] in the settings", 409)
    setattr(device, name, share)
    return _keep(rig, section, name, share)


def set_corners(rig: Rig, corners: list[tuple[float, float]] | None) -> str:
    note = _keep(rig, "camera", "corners", corners and [list(corner) for corner in corners])
    try:
        rig.connect()
    except DeviceError as error:
        raise RequestError(str(error), 409) from None
    announce(rig, "The camera looks for the board afresh.")
    return note


def laid_over(settings: Settings, changes: dict[str, Any]) -> Settings:
    """Raises `SettingsError`."""
    sections = settings.model_dump(exclude_unset=True)
    for name, options in changes.items():
        sections[name] = None if options is None else (sections.get(name) or {}) | options
    return read_settings(None, sections)


def _keep(rig: Rig, section: str, option: str, value: object) -> str:
    with _WRITING:
        before, changes = getattr(rig.settings, section), {section: {option: value}}
        rig.settings = laid_over(rig.settings, changes)
        try:
            stored = rig.file and rig.file.exists() and getattr(read_settings(rig.file), section)
            # A camera that an option named is not the camera of the file.
            source = getattr(before, "source", None)
            if not (rig.file and stored) or getattr(stored, "source", None) != source:
                return "That holds until the table stops: no settings file names this device."
            write_settings(rig.file, dict(changes))
        except SettingsError as error:
            return f"That holds until the table stops: {error}."
    return ""
