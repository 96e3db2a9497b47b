"""Getting a new board to work: finding it, learning its wiring, and naming its faults.

Nothing here prints or reads a key, so a terminal and a web page can show the same procedures:

    with open_probe(settings) as probe:
        guide = Walkthrough(learn_wiring(layout_of(settings), probe.leds), probe)
        while prompt := guide.advance(now_ms(), answer_if_any()):
            show(prompt)
    write_settings(path, with_wiring(settings, guide.result))
"""

from crownhead.bringup.changes import Changes, with_sensor, with_wiring
from crownhead.bringup.checks import check_devices, check_sensor, usable_board
from crownhead.bringup.discovery import FoundSensor, find_sensors
from crownhead.bringup.examination import examine_leds, examine_switches, glance
from crownhead.bringup.findings import Finding, Level
from crownhead.bringup.guide import Choice, Prompt, Walkthrough
from crownhead.bringup.layout import layout_of
from crownhead.bringup.probe import Probe, now_ms, open_probe
from crownhead.bringup.wizard import learn_wiring
from crownhead.bringup.writing import write_settings

__all__: list[str] = []
