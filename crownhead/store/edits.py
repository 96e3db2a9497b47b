"""Correcting a recorded game, for the command and the page alike. No move is thrown away."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from crownhead.store.games import Store, StoredGame
from crownhead.store.search import Result
from rules import Game, IllegalMoveError, Outcome, Ply, Position, Setup, Side, outcome_of, record
from rules.game import DrawReason, draw_claim
from rules.pdn.variations import VariationError, ended, shared_entries, swapped, with_variation

_GIVEN = ("resignation", "time", "arbiter")
"""Reasons for a win that hold whatever the position."""


class EditError(ValueError):
    """The message says why the correction does not fit, and what would."""


@dataclass(frozen=True)
class Edit:
    tags: Mapping[str, str] = field(default_factory=dict)
    """One with no text is removed."""
    result: Result | None = None
    ply: int | None = None
    """With `moves` and `cut`, as for `with_moves`."""
    moves: Sequence[str] = ()
    cut: bool = False
    swap: str | None = None
    """The number of the variation that is to be the main line."""
    end: int | None = None
    """The ply that is to be the last."""
    restore: bool = False
    edition: str | None = None
    """That of the game which the editor was looking at."""

    @property
    def note(self) -> str:
        """For the game's history."""
        words = " ".join([*self.moves, *["(cut)"] * self.cut])
        notes = [
            self.restore and "the original restored",
            self.ply is not None and f"from ply {self.ply}: {words}",
            self.swap is not None and f"variation {self.swap} swapped with the main line",
            self.end is not None and f"ended after ply {self.end}",
            self.result and f"result: {self.result}",
            *(f"{name}: {text or '(removed)'}" for name, text in self.tags.items()),
        ]
        return "; ".join(note for note in notes if note)

    def save(self, store: Store, stored: StoredGame) -> str | None:
        """What became of the result, if that needs saying; or None if nothing has changed."""
        if self.edition not in (None, edition_of(stored.game)):
            raise EditError(f"game {stored.id} has changed since it was shown; look at it again")
        earlier = [revision.game for revision in stored.revisions[: 1 if self.restore else None]]
        game = self._with_line(earlier)
        news = "" if self.result else _news_of_result(earlier[-1], game)
        if self.result not in (None, Result.of(game)):
            winner = next((side for side in Side if side.value == self.result), None)
            game = replace(game, outcome=None if self.result == "unfinished" else Outcome(winner))
        tags = {**game.tags, **self.tags}
        game = replace(game, tags={k: v for k, v in tags.items() if self.tags.get(k) != ""})
        if game == stored.game:
            return None
        store.revise(stored, game, self.note)
        return news

    def _with_line(self, earlier: Sequence[Game]) -> Game:
        game = earlier[-1]
        if sum(change is not None for change in (self.ply, self.swap, self.end)) > 1:
            raise EditError("correct a move, swap a variation or end the game: one at a time")
        if self.ply is not None:
            return with_moves(game, self.ply, self.moves, cut=self.cut, earlier=earlier)
        if self.moves or self.cut:
            raise EditError("say at which ply the correction begins")
        if self.swap is not None:
            try:
                return _settled(game, swapped(game, self.swap), earlier)
            except VariationError as error:
                raise EditError(str(error)) from None
        if self.end is not None:
            ends = [0, *(n for n, entry in enumerate(game.entries, 1) if isinstance(entry, Ply))]
            if not 0 <= self.end < len(ends):
                plies = len(ends) - 1
                raise EditError(f"the game has {plies} plies; give one from 0 to {plies}")
            return _settled(game, ended(game, ends[self.end]), earlier)
        return game


def edition_of(game: Game) -> str:
    """Changes whenever the game does. A count of edits would not, while the game is played."""
    return hashlib.sha256(record.encode(game).encode()).hexdigest()[:16]


def with_moves(
    game: Game, ply: int, moves: Sequence[str], *, cut: bool = False, earlier: Sequence[Game] = ()
) -> Game:
    """The game with these moves in place of its own, from a ply that is counted from 1.

    The later moves must still be legal, unless `cut` drops them. Times and comments stay, and the
    moves that go become a variation. `earlier` has the game's versions, oldest first.
    """
    places = [index for index, entry in enumerate(game.entries) if isinstance(entry, Ply)]
    if not 1 <= ply <= len(places) + 1:
        raise EditError(f"the game has {len(places)} plies; give one from 1 to {len(places) + 1}")
    first = [*places, len(game.entries)][ply - 1]
    entries, position = list(game.entries[:first]), game.positions[first]
    later = list(game.entries[first:])
    for number, text in enumerate(moves, ply):
        while later and isinstance(setup := later[0], Setup):
            entries.append(later.pop(0))
            position = setup.position
        try:
            move = position.parse_move(text)
        except IllegalMoveError as error:
            raise EditError(f"ply {number}, {error}") from None
        old = later.pop(0) if later else None
        entries.append(
            replace(old, move=move, inferred=False) if isinstance(old, Ply) else Ply(move)
        )
        position = position.play_unchecked(move)
    if not cut:
        _check(later, position, ply + len(moves))
    fork = shared_entries(game.entries, entries)
    gone = list(game.entries[fork : None if cut else len(entries)])
    # The variations of the first new move are rivals to both; later ones follow the old moves.
    if gone and fork < len(entries):
        gone[0] = _unvaried(gone[0])
        entries[fork + 1 :] = map(_unvaried, entries[fork + 1 :])
    edited = replace(game, entries=(*entries, *([] if cut else later)))
    return _settled(game, with_variation(edited, fork, gone) if gone else edited, earlier)


def _unvaried(entry: Ply | Setup) -> Ply | Setup:
    return replace(entry, variations=()) if isinstance(entry, Ply) else entry


def _check(entries: Sequence[Ply | Setup], position: Position, ply: int) -> None:
    for entry in entries:
        if isinstance(entry, Setup):
            position = entry.position
            continue
        try:
            position = position.play(entry.move)
        except IllegalMoveError as error:
            raise EditError(
                f"that would make a later move illegal (ply {ply}, {error}). Correct the moves "
                "up to that one too, or cut off the rest of the game"
            ) from None
        ply += 1


def _settled(game: Game, edited: Game, earlier: Sequence[Game]) -> Game:
    """The edited game, with the times, the result and the count that go with its moves."""
    entries = edited.entries
    for version in reversed(earlier):
        entries = _timed(entries, version.entries)
    tags = dict(game.tags)
    if "PlyCount" in tags:
        tags["PlyCount"] = str(len(edited.moves))
    return replace(edited, entries=entries, outcome=_outcome(game, edited, earlier), tags=tags)


def _timed(entries: Sequence[Ply | Setup], known: Sequence[Ply | Setup]) -> tuple[Ply | Setup, ...]:
    """A variation is PDN, which has no times of moves, and rounds the clocks."""
    timed = list(entries)
    for index in range(shared_entries(entries, known)):
        ply, was = entries[index], known[index]
        if isinstance(ply, Ply) and isinstance(was, Ply) and ply.t is None:
            timed[index] = replace(ply, t=was.t, clocks=was.clocks or ply.clocks)
    return tuple(timed)


def _outcome(game: Game, edited: Game, earlier: Sequence[Game]) -> Outcome | None:
    """A result that people gave stays. Any other goes with its line, and comes back with it."""
    if _is_given(game):
        return game.outcome
    positions = edited.positions
    for version in reversed(earlier):
        if version.positions == positions:
            return version.outcome
    if _is_claimed(game) and (reason := draw_claim(positions)):
        return Outcome(None, reason)
    return outcome_of(edited.position)


def _is_claimed(game: Game) -> bool:
    return game.outcome is not None and game.outcome.reason in list(DrawReason)


def _is_given(game: Game) -> bool:
    if not game.outcome or _is_claimed(game):
        return False
    decided = outcome_of(game.position)
    return not decided or decided.winner != game.outcome.winner or game.outcome.reason in _GIVEN


def _news_of_result(game: Game, edited: Game) -> str:
    if game.positions == edited.positions or not (game.outcome or edited.outcome):
        return ""
    if not edited.outcome:
        return "The result came from the old moves, so the game is now unfinished."
    winner, decided = edited.outcome.winner, outcome_of(edited.position)
    result = f"{winner.title()} won" if winner else "a draw"
    if not _is_given(game):
        return f"The result follows the moves: {result}."
    if decided and decided.winner != winner:
        result += f", although {edited.position.turn.title()} now has no move"
    return f"The result stays as it was given: {result}. Edit it if that no longer holds."
