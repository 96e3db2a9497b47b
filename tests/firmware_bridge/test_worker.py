"""A device whose thread raises says so, and starts over."""

import inspect
import os
import pty
import time
from contextlib import ExitStack

import pytest

from crownhead.simulator.dgt import DgtEmulator
from crownhead.simulator.pins import MockBoard
from firmware_bridge import Buttons, Leds, Lever, ReedMatrix, SerialLink, Voice, default_pins
from firmware_bridge.dgt import Dgt
from firmware_bridge.nano.strip import NanoStrip
from firmware_bridge.worker import Worker
from rules.referee import Notice, Said
from tests.firmware_bridge.bench import START, status, until
from tests.firmware_bridge.nano.bench import BOARD


def serial_link(held, folder, **wires):
    ends = pty.openpty()
    for end in ends:
        held.callback(os.close, end)
    return SerialLink(os.ttyname(ends[1]), ask=print, **wires)


def dgt(held, folder, **wires):
    return Dgt(held.enter_context(DgtEmulator(folder / "dgt", START)).port, START, **wires)


DEVICES = {
    "matrix": lambda *_, **wires: ReedMatrix(BOARD, *default_pins(BOARD), **wires),
    "buttons": lambda *_, **wires: Buttons({17: "pause"}, **wires),
    "lever": lambda *_, **wires: Lever(17, **wires),
    "leds": lambda *_, **wires: Leds(BOARD, NanoStrip(1, 500, lambda: None), **wires),
    "voice": lambda *_, **wires: Voice(command=["true"], **wires),
    "serial": serial_link,
    "dgt": dgt,
}


@pytest.mark.parametrize("topic", DEVICES)
def test_a_failure_is_told_once_and_so_is_the_recovery(topic, table, tmp_path, monkeypatch):
    def now():
        if failures and any(frame.function == "_run" for frame in inspect.stack(0)):
            raise failures.pop()
        return time.monotonic_ns() // 1_000_000

    failures = [RuntimeError("oops"), RuntimeError("oops")]
    monkeypatch.setattr(Worker, "retry_s", 0.01)
    with MockBoard(BOARD, START.occupied), ExitStack() as held:
        device = DEVICES[topic](held, tmp_path, send=table.inputs.append, now=now)
        if hasattr(device, "publish"):
            device.publish([Said(0, "Hello")], status())
        with device:
            until(lambda: len(table.notices) > 1)
    failed, recovered = table.sent(Notice)
    assert (failed.kind, failed.facts["topic"]) == ("failed", topic)
    assert recovered.kind in (f"{topic}_back", "works_again", "port_back", "dgt_plugged_in")
