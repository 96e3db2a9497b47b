"""What choosing a sensor, and learning its wiring, changes in the settings."""

from typing import Any

from crownhead.bringup.discovery import FoundSensor
from crownhead.bringup.wizard import Wiring
from crownhead.settings import Settings, sensor_sections

Changes = dict[str, dict[str, Any] | None]
"""The options to set in each section, or None to retire it. `read_settings` takes the same."""


def with_sensor(settings: Settings, sensor: FoundSensor) -> Changes:
    changes: Changes = dict.fromkeys(sensor_sections())
    if settings.leds_on_nano and sensor.section not in ("nano", "matrix"):
        changes["leds"] = None
    if settings.dgt and settings.dgt.sensor:
        changes["dgt"] = {"sensor": False}
    options: dict[str, dict[str, Any]] = {
        "matrix": {},
        "nano": {"port": sensor.address},
        "dgt": {"port": sensor.address, "sensor": True},
        "camera": {"source": sensor.address},
    }
    return changes | {sensor.section: options[sensor.section]}


def with_wiring(settings: Settings, wiring: Wiring) -> Changes:
    """`settings` are those that the wiring was learnt with."""
    changes: Changes = {"leds": {"order": wiring.leds}} if wiring.leds else {}
    if nano := settings.nano:
        learnt = {"port": nano.port, "shape": list(wiring.shape), "squares": wiring.squares}
        return changes | {"nano": learnt}
    rows, columns = settings.matrix_pins()
    return changes | {"matrix": {"rows": rows, "columns": columns, "squares": wiring.squares}}
