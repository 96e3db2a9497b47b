"""`setup` and `doctor` for a browser: bring-up's procedures, on a thread that waits for answers."""

from __future__ import annotations

import threading
from collections.abc import Iterable, Mapping
from dataclasses import asdict
from queue import Empty, SimpleQueue
from typing import TypeVar

from crownhead import bringup
from crownhead.bringup import Changes, Choice, Finding, FoundSensor, Level, Probe
from crownhead.bringup.guide import Steps
from crownhead.settings import Settings, SettingsError
from crownhead.table.rig import Rig
from crownhead.web.table.adjustments import announce, laid_over
from crownhead.web.views import Json
from firmware_bridge import DeviceError

_LOOK_S = 0.05
_PATIENCE_S = 3.0
_NOTHING_FOUND = (
    "No board or camera was found. Plug one in, with a cable that carries data, "
    "or give a camera's address."
)

_T = TypeVar("_T")


class _StoppedError(Exception):
    pass


class Procedure:
    """The table lets go of its devices meanwhile, and takes them again however it ends."""

    def __init__(self, rig: Rig, name: str, camera: str) -> None:
        self._rig, self._name, self._camera = rig, name, camera
        self.report: Json = {"name": name, "running": True, "prompt": None, "findings": []}
        """Replaced whole, so any thread may read it."""
        self._answers: SimpleQueue[str] = SimpleQueue()
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name=name, daemon=True)
        self._thread.start()

    def answer(self, answer: str) -> bool:
        prompt = self.report["prompt"]
        if offered := bool(prompt) and answer in dict(prompt["answers"]):
            self._answers.put(answer)
        return offered

    def stop(self) -> None:
        self._stopping.set()
        self._thread.join(_PATIENCE_S)

    def _run(self) -> None:
        self._rig.disconnect()
        try:
            (self._set_up if self._name == "setup" else self._doctor)()
        except (DeviceError, SettingsError) as error:
            self._found([Finding(Level.FAULT, "board", str(error))])
        except _StoppedError:
            pass
        finally:
            try:
                self._rig.connect()
                announce(self._rig, "The table has its devices again.")
            except DeviceError as error:
                announce(self._rig, str(error))
            self.report = self.report | {"running": False, "prompt": None}

    def _doctor(self) -> None:
        findings = self._found(bringup.check_devices(self._rig.settings))
        if settings := bringup.usable_board(self._rig.settings, findings):
            guided = self._name == "examine"
            tests = [bringup.examine_leds] if guided and settings.leds else []
            with bringup.open_probe(settings, self._rig.spi) as probe:
                for test in (*tests, bringup.examine_switches if guided else bringup.glance):
                    self._found(self._follow(test(bringup.layout_of(settings)), probe))

    def _set_up(self) -> None:
        rig = self._rig
        assert rig.file
        sensor = self._sensor()
        changes = bringup.with_sensor(rig.settings, sensor)
        if sensor.section in ("matrix", "nano"):
            question = "Is there an LED under each playing square?"
            has_leds = self._choose(question, {"yes": "yes", "no": "no"}) == "yes"
            changes["leds"] = {} if has_leds else None
            changes |= self._learnt(laid_over(rig.settings, changes))
        else:
            self._found(bringup.check_sensor(laid_over(rig.settings, changes)))
        if not rig.file.exists():
            changes["voice"] = {"volume": 0.5}
        bringup.write_settings(rig.file, changes)
        rig.settings = laid_over(rig.settings, changes)
        self._found([Finding(Level.OK, "settings", f"The settings for {sensor} are saved.")])

    def _sensor(self) -> FoundSensor:
        if self._camera:
            from vision import VisionError
            from vision.cameras import opener

            try:
                opener(self._camera)
            except VisionError as error:
                raise DeviceError(str(error)) from None
            return FoundSensor("camera", self._camera)
        sensors, notes = bringup.find_sensors(self._rig.settings)
        self._found(notes)
        if not sensors:
            raise DeviceError(_NOTHING_FOUND)
        choices = {str(number): str(sensor) for number, sensor in enumerate(sensors)}
        return sensors[int(self._choose("What senses the pieces?", choices))]

    def _learnt(self, settings: Settings) -> Changes:
        with bringup.open_probe(settings, self._rig.spi) as probe:
            steps = bringup.learn_wiring(bringup.layout_of(settings), probe.leds)
            wiring = self._follow(steps, probe)
        self._found(wiring.findings)
        return bringup.with_wiring(settings, wiring)

    def _follow(self, steps: Steps[_T], probe: Probe) -> _T:
        guide, answer = bringup.Walkthrough(steps, probe), None
        while prompt := guide.advance(bringup.now_ms(), answer):
            answers = {str(each): words for each, words in prompt.answers.items()}
            self._show(prompt.text, answers, prompt.hint, prompt.squares)
            answer = Choice(given) if (given := self._next_answer()) in answers else None
        self.report = self.report | {"prompt": None}
        return guide.result

    def _choose(self, question: str, choices: Mapping[str, str]) -> str:
        self._show(question, choices)
        while (given := self._next_answer()) not in choices:
            pass
        self.report = self.report | {"prompt": None}
        return given

    def _next_answer(self) -> str:
        """Empty if none comes in a moment."""
        if self._stopping.is_set():
            raise _StoppedError
        try:
            return self._answers.get(timeout=_LOOK_S)
        except Empty:
            return ""

    def _show(
        self, text: str, answers: Mapping[str, str], hint: str = "", squares: Iterable[int] = ()
    ) -> None:
        prompt = {"text": text, "hint": hint, "answers": [*answers.items()]}
        self.report = self.report | {"prompt": {**prompt, "squares": sorted(squares)}}

    def _found(self, findings: Iterable[Finding]) -> list[Finding]:
        found = []
        for finding in findings:
            found.append(finding)
            self.report = self.report | {"findings": [*self.report["findings"], asdict(finding)]}
        return found
