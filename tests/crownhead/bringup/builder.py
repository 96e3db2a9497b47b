"""A builder who does what the prompts say, and knows only what can be seen on the board."""

import random
from collections import Counter
from contextlib import ExitStack, contextmanager

from crownhead.bringup.guide import Choice, Walkthrough
from crownhead.bringup.layout import layout_of
from crownhead.bringup.probe import SwitchStates
from crownhead.settings import Settings
from crownhead.simulator.pins import MockBoard
from firmware_bridge.gpio import claim_inputs

TICK_MS = 250
_PATIENCE = 12
"""Ticks for which a piece is left on a square that does not react."""


def shuffled(squares, seed, spare=0):
    order = [*squares, *[None] * spare]
    random.Random(seed).shuffle(order)
    return order


def named(findings):
    """The squares of each kind of fault."""
    found = {}
    for finding in findings:
        if finding.level == "fault":
            found.setdefault(finding.kind, set()).update(finding.squares)
    return found


class Builder:
    """`board` has `switch`; `lit()` gives the lit squares; `wait()` lets the board be scanned."""

    def __init__(self, board, lit=dict, wait=lambda: None, *, tidy=True):
        self.board, self.lit, self.wait, self.tidy = board, lit, wait, tidy
        self.pieces = set()
        self.prompts = []
        self.slips = {}
        """The squares that are used in place of those asked for, once each."""
        self._ticks = 0

    def follow(self, steps, probe):
        guide, t, answer = Walkthrough(steps, probe), 0, None
        while prompt := guide.advance(t, answer):
            t += TICK_MS
            assert t < 3_600_000, f"it never gets past {prompt}"
            self.wait()
            answer = self.obey(prompt)
        return guide.result

    def obey(self, prompt):
        if not self.prompts or prompt.text != self.prompts[-1].text:
            self.prompts.append(prompt)
            self._ticks = 0
        self._ticks += 1
        if Choice.YES in prompt.answers:
            colours = set(self.lit().values())
            brightest = {max(colour._fields, key=colour._asdict().get) for colour in colours}
            right = brightest == {prompt.text.split()[-1][:-1]} and len(self.lit()) >= 32
            return Choice.YES if right else Choice.NO
        if Choice.DONE in prompt.answers:
            self.lay(prompt.squares)
            return Choice.DONE
        if Choice.SKIP in prompt.answers:
            return self._move_a_piece(prompt)
        return None

    def _move_a_piece(self, prompt):
        target = {self.slips.get(square, square) for square in prompt.squares or self.lit()}
        if self._ticks == 1 and (self.tidy or target <= self.pieces):
            self.lay(set())
        elif self._ticks == 2:
            self.lay(self.pieces | target)
            self.slips = {asked: n for asked, n in self.slips.items() if n not in target}
        return Choice.SKIP if self._ticks > _PATIENCE else None

    def lay(self, squares):
        for square in self.pieces ^ set(squares):
            self.board.switch(square, square in squares, 1)
        self.pieces = set(squares)
        self.wait()


class InstantProbe:
    """Scans the mock pins whenever it looks, with no thread, so that many boards can be tried."""

    trouble, leds = "", 0

    def __init__(self, rows, columns):
        self._rows, self._columns = rows, columns
        self._closed, self._stirs = frozenset(), Counter()

    def look(self):
        for _ in range(3):
            closed = frozenset(self._scan())
            self._stirs = self._stirs + Counter(closed ^ self._closed)
            self._closed = closed
        return SwitchStates(self._closed, self._stirs)

    def light(self, colours):
        pass

    def _scan(self):
        for r, row in enumerate(self._rows):
            row.output_with_state(False)
            yield from [(r, c) for c, column in enumerate(self._columns) if not column.state]
            row.function = "input"


@contextmanager
def instant(settings=None, **wiring):
    """The mock board, a probe on it, and its layout as the settings have it."""
    settings = Settings.model_validate(settings or {})
    layout, (rows, columns) = layout_of(settings), settings.matrix_pins()
    with MockBoard(layout.board, rows=rows, columns=columns, **wiring) as mock, ExitStack() as held:
        yield mock, InstantProbe(claim_inputs(rows, held), claim_inputs(columns, held)), layout
