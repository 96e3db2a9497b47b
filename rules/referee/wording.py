"""Each call in plain words, for the terminal and the voice."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from rules.board import Side
from rules.game import DrawReason
from rules.notation import either
from rules.referee import events
from rules.referee.events import Event
from rules.variant import ENGLISH, Variant

Names = Mapping[Side, str]

_ENDINGS = {
    "no_pieces": "{loser} has no pieces left",
    "blocked": "{loser} cannot move",
    "resignation": "{loser} resigns",
    "time": "{loser} has run out of time",
    "agreement": "by agreement",
    "arbiter": "by the arbiter's decision",
    DrawReason.REPETITION: "the same position keeps coming up",
    DrawReason.NO_PROGRESS: "there has been no progress for too long",
}


def listed(squares: Sequence[object], last_word: str = "and") -> str:
    """`1, 2 and 3`."""
    *others, last = map(str, squares)
    return f"{', '.join(others)} {last_word} {last}" if others else last


def named(squares: Sequence[int], variant: Variant, last_word: str = "and") -> str:
    return listed([variant.square_name(square) for square in squares], last_word)


def clock_text(ms: int) -> str:
    """`1:05:00` or `4:59`. It rounds up, so that zero shows only when the flag has fallen."""
    minutes, seconds = divmod(-(-ms // 1000), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def _game_over(event: events.GameOver, who: Names, v: Variant) -> str:
    why = _ENDINGS.get(event.reason, event.reason)
    if event.winner is None:
        return f"The game is drawn: {why}."
    return f"{who[event.winner]} wins: {why.format(loser=who[event.winner.opponent])}."


def _moved(event: events.Moved, who: Names, v: Variant) -> str:
    return f"{who[event.side]} plays {v.move_text(event.move)}{' (inferred)' * event.inferred}."


_WORDS: dict[type[Event], Callable[[Any, Names, Variant], str]] = {
    events.Moved: _moved,
    events.Final: lambda e, who, v: f"{who[e.side]} plays {v.move_text(e.move)}.",
    events.JumpRequired: lambda e, who, v: f"{who[e.side]} must jump: {either(e.moves, v)}.",
    events.Crowned: lambda e, who, v: f"{who[e.side]} has a king on {v.square_name(e.square)}.",
    events.TakenBack: lambda e, who, v: f"Taken back. {who[e.position.turn]} to move.",
    events.Revised: lambda e, who, v: (
        f"Correction: {who[e.position.turn.opponent]} played {v.move_text(e.move)}."
    ),
    events.Fault: lambda e, who, v: e.text,
    events.SecondOffence: lambda e, who, v: (
        f"That is a second offence by {who[e.side]}. The arbiter may declare the game forfeit."
    ),
    events.Compelled: lambda e, who, v: f"Put right. {who[e.position.turn]} to move.",
    events.Huffed: lambda e, who, v: f"The piece on {v.square_name(e.square)} is huffed.",
    events.Condoned: lambda e, who, v: "The illegal move stands.",
    events.Accepted: lambda e, who, v: f"Position accepted. {who[e.position.turn]} to move.",
    events.Reminder: lambda e, who, v: e.text,
    events.BrokenSwitch: lambda e, who, v: (
        f"The sensor of square {v.square_name(e.square)} seems {e.kind}. "
        "If the pieces are right, play on."
    ),
    events.DrawClaimable: lambda e, who, v: f"A draw may be claimed: {_ENDINGS[e.reason]}.",
    events.DrawSuggested: lambda e, who, v: "One king against one: you may wish to agree a draw.",
    events.Flag: lambda e, who, v: f"The flag of {who[e.side]} has fallen.",
    events.TimeCalled: lambda e, who, v: f"Time! {who[e.side]} has one minute more.",
    events.ClockAdjusted: lambda e, who, v: f"{who[e.side]} now has {clock_text(e.ms)}.",
    events.Paused: lambda e, who, v: "The game is paused.",
    events.Resumed: lambda e, who, v: "The game goes on.",
    events.GameOver: _game_over,
    events.Reopened: lambda e, who, v: "The result is withdrawn, and the game goes on.",
    events.GameStarted: lambda e, who, v: "A new game.",
    events.Noticed: lambda e, who, v: e.text,
    events.Said: lambda e, who, v: e.text,
    events.Refused: lambda e, who, v: f"Refused: {e.reason}.",
}


def describe(event: Event, names: Names | None = None, variant: Variant = ENGLISH) -> str:
    """The event as a sentence or two, with the players' `names` and the variant's notation."""
    who = {side: side.title() for side in Side} | dict(names or {})
    return _WORDS[type(event)](event, who, variant)
