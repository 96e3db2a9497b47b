"""`crownhead games edit`."""

import re
from typing import Annotated

import typer

from crownhead.cli.errors import SOMETHING_WRONG, fail, failing_on, printable, warn
from crownhead.cli.games.options import GameArgument, ResultOption, chosen_result, opened_store
from crownhead.cli.options import BlackOption, WhiteOption, as_typed
from crownhead.cli.printing import printing
from crownhead.store import Edit, EditError
from rules.pdn import standard_name

_FROM_THE_GAME = ("Result", "FEN", "GameType", "Jumps")


def edit(
    game_id: GameArgument,
    black: BlackOption = None,
    white: WhiteOption = None,
    result: ResultOption = None,
    tag: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME=TEXT",
            callback=as_typed,
            help="Any other tag. With no text, it is removed.",
        ),
    ] = None,
    ply: Annotated[
        list[int] | None,
        typer.Option(
            metavar="N",
            help="The first ply to correct; the game's first move is ply 1. "
            "For moves that lie apart, give one with each --move.",
        ),
    ] = None,
    move: Annotated[
        list[str] | None,
        typer.Option("--move", metavar="MOVE", help="The right move. Repeat it for the next ones."),
    ] = None,
    cut: Annotated[
        bool, typer.Option("--cut", help="Make the moves that follow a variation.")
    ] = False,
    restore: Annotated[
        bool, typer.Option("--restore", help="Start from the original, undoing earlier edits.")
    ] = False,
    swap: Annotated[
        str | None,
        typer.Option(
            metavar="NUMBER", help="Make this variation the main line; `games show` lists them."
        ),
    ] = None,
    end: Annotated[
        int | None,
        typer.Option(metavar="N", help="End the game after this ply. The rest is a variation."),
    ] = None,
) -> None:
    """Correct a game's names, result or moves. The original is kept."""
    if bool(ply) != bool(move or cut):
        fail("--ply goes with --move or --cut, as in --ply 12 --move 22-18")
    first, moves = min(ply) if ply else None, _moves(ply or [], move or [])
    tags = dict(map(_tag, tag or []))
    tags |= {side: name for side, name in [("Black", black), ("White", white)] if name is not None}
    if not (tags or restore) and (first, result, swap, end) == (None,) * 4:
        fail(
            "say what to change: --black, --white, --result, --tag, --move, --swap, --end "
            "or --restore"
        )
    with opened_store() as store:
        stored = store.get(game_id)
        variant = stored.game.start.variant
        chosen = None if result is None else chosen_result(result, variant)
        change = Edit(tags, chosen, first, moves, cut, swap, end, restore)
        with failing_on(EditError, status=SOMETHING_WRONG):
            news = change.save(store, stored)
    if news is None:
        warn(f"game {game_id} is already so; nothing was changed")
        return
    if stored.open and not stored.game.outcome:
        warn(f"game {game_id} was unfinished, and will no longer be resumed")
    with printing():
        print(printable(f"Game {game_id} is changed ({change.note}). The original is kept."))
        if news:
            print(news)


def _moves(plies: list[int], runs: list[str]) -> dict[int, str]:
    """Each move by its ply. One --move may hold several, which follow each other."""
    if len(plies) == 1:
        runs = [" ".join(runs)]
    if len(plies) != len(runs):
        fail("give each --ply its --move, as in --ply 12 --move 30-26 --ply 14 --move 24-20")
    numbered = [
        each
        for ply, run in zip(plies, runs, strict=True)
        for each in enumerate(run.lower().split(), ply)
    ]
    if len(moves := dict(numbered)) < len(numbered):
        fail("two of those moves are for the same ply; give each ply once")
    return moves


def _tag(text: str) -> tuple[str, str]:
    match = re.fullmatch(r"([A-Za-z][A-Za-z0-9_]*)=(.*)", text, re.DOTALL)
    if not match:
        fail(f'cannot read the tag {text!r}; write it like --tag "Event=Club night"')
    name = standard_name(match[1])
    if name in _FROM_THE_GAME:
        fail(f"the tag {name} follows from the game itself; use --result or --move")
    return name, match[2]
