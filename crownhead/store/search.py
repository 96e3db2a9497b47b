"""What a list shows of each game, and how games are picked out."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from rules import VARIANTS, Game, Side
from rules.dates import date_of
from rules.text import one_line, unaccented


class Result(StrEnum):
    BLACK = "black"
    WHITE = "white"
    DRAW = "draw"
    UNFINISHED = "unfinished"

    @classmethod
    def of(cls, game: Game) -> "Result":
        return cls(game.outcome.winner or "draw") if game.outcome else cls.UNFINISHED


class Summary(NamedTuple):
    id: int
    date: str
    """`1992-08-17`, `1992-08`, `1992` or nothing: as much as is known."""
    event: str
    black: str
    white: str
    result: str
    """A `Result`'s value."""
    plies: int
    variant: str


@dataclass(frozen=True)
class Search:
    players: tuple[str, ...] = ()
    """Parts of names, in any letter case, with or without accents. Each must be found."""
    since: str = ""
    """A day, month or year in the form of `Summary.date`. Both ends are included."""
    until: str = ""
    result: Result | None = None
    starter_won: bool | None = None
    """What a score says: `1-0` is Black's win in some variants, and White's in others."""

    def condition(self) -> tuple[str, list[str]]:
        """An SQL condition on the table `games`, and its parameters."""
        tests = [("instr(players, ?)", _folded(player)) for player in self.players]
        if self.since:
            tests.append(("date >= ?", self.since))
        if self.until:
            # "~" sorts after every day of the month or year.
            tests.append(("date != '' AND date <= ?", f"{self.until}~"))
        if self.result:
            tests.append(("result = ?", self.result.value))
        if self.starter_won is not None:
            black_starts = [name for name, each in VARIANTS.items() if each.first is Side.BLACK]
            winners = "'black', 'white'" if self.starter_won else "'white', 'black'"
            tests.append((f"result = iif(instr(?, variant), {winners})", " ".join(black_starts)))
        return " AND ".join(["listed", *(sql for sql, _ in tests)]), [value for _, value in tests]


def summary_columns(game: Game) -> dict[str, str | int]:
    event, black, white = (one_line(game.tags.get(tag, "")) for tag in ("Event", "Black", "White"))
    return {
        "date": date_of(game.tags)[0],
        "event": event,
        "black": black,
        "white": white,
        "players": f"{_folded(black)}\n{_folded(white)}",
        "result": Result.of(game).value,
        "plies": len(game.moves),
        "variant": game.start.variant.name,
    }


def _folded(name: str) -> str:
    return unaccented(one_line(name).casefold())
