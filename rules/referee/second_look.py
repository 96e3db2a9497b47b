"""The record with the end known: where play really stopped, and which line was the game."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from rules.game import Game, outcome_of
from rules.referee.events import Noticed
from rules.referee.hands import costs
from rules.referee.hands.line import Act, Step, fork
from rules.referee.hands.patience import patience
from rules.referee.hands.search import LineSearch
from rules.referee.rulings import gap_notice
from rules.referee.scoresheet import Scoresheet
from rules.referee.status import Activity
from rules.referee.undone import Line, including, shared, with_lines
from rules.referee.wording import record as words
from rules.referee.wording import worded
from rules.referee.wording.record import remark
from rules.text import one_line


class SecondLook(NamedTuple):
    game: Game
    notices: list[Noticed]
    """Of a break that was never called, or a game that was lost."""


def last_play(search: LineSearch, t: int, then: Activity | None = None) -> Step:
    """The last step of the game, if no reading is to come; `then` is what is known to follow."""
    leader, rested = search.leader, t - search.sight.still_since
    if leader.step.opening and leader.step.opening.parent:
        return _credible(leader.step.opening.parent, search)
    if search.handlings:
        handling, goal = search.stopped(then)
        if then or goal.cost + costs.pause(rested) < leader.cost:
            return _credible(handling.last_played, search)
    wait = patience(search)
    if wait is None or wait <= rested + costs.LAST_REST_MS:
        return leader.step
    dropped, added = fork(search.called.step, leader.step)
    if added and added[0].act is Act.BREAK and not leader.wrong:
        return leader.step if len(added) > 1 or not added[0].unmeant else search.called.step
    return search.called.step if dropped else _credible(leader.step, search)


def _credible(line: Step, search: LineSearch) -> Step:
    """The line, less any last steps that were never called and that nothing has borne out."""
    added = fork(search.called.step, line)[1]
    for step in added[-costs.PLIES_OF_GUESSING :]:
        if step.act is Act.BREAK:
            return _credible(step.before_step, search)
    for step in reversed(added):
        if step.act is Act.MOVE and step.patience <= costs.SETTLE_MS:
            break
        line = step.before_step
    return line


def look_again(sheet: Scoresheet, last: Step, t: int, *, set_up: bool, lost: bool) -> SecondLook:
    """`set_up` says that the pieces were set up again after the `last` step."""
    kept, called = sheet.undone, sheet.as_line(sheet.line, words.MISCALLED)
    played = sheet.as_line(last, words.ANALYSIS)
    game = kept.first_played
    if not game and (set_up or not played.entries) and kept.rewound(last):
        game = kept.furthest
    main = game or played
    lines = [_as_analysis(line, kept.lines, game) for line in kept.lines]
    lines = including(including(lines, played), called)
    record = replace(sheet.game, entries=main.entries, comment="")
    if record.outcome in (None, outcome_of(sheet.game.position)):
        record = replace(record, outcome=outcome_of(record.position))
    if shared(main.entries, called.entries) < max(len(main.entries), len(called.entries)):
        record = _said(record, 0, words.ANALYSED if game else words.DIFFERS)
    for line, fault in sheet.put_right:
        if shared(main.entries, line) == len(line):
            record = _said(record, len(line), f"{remark(fault)} {words.PUT_RIGHT}")
    for fault in () if game else _standing(last):
        record = _said(record, len(main.entries), remark(fault))
    breaks = [step for step in fork(sheet.line, last)[1] if step.act is Act.BREAK]
    notices = [gap_notice("break", step, t) for step in breaks]
    if lost and not (breaks or game):
        record = _said(record, len(main.entries), words.LOST)
        notices.append(gap_notice("lost", last, t))
    notices = [worded(notice, None, record.start.variant) for notice in notices]
    return SecondLook(with_lines(record, lines), notices)


def _as_analysis(line: Line, lines: list[Line], game: Line | None) -> Line:
    later = game in lines and game and lines.index(line) > lines.index(game)
    return Line(line.step, line.entries, words.ANALYSIS) if later else line


def _standing(line: Step) -> Iterable[Step]:
    return fork(line.answered(), line)[1]


def _said(game: Game, after: int, text: str) -> Game:
    """The game with more in the comment that follows this many entries."""
    if not after:
        return replace(game, comment=one_line(f"{game.comment} {text}"))
    entries = [*game.entries]
    comment = one_line(f"{entries[after - 1].comment} {text}")
    entries[after - 1] = replace(entries[after - 1], comment=comment)
    return replace(game, entries=tuple(entries))
