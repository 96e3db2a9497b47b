from dataclasses import replace

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from crownhead.store import Edit, EditError, Result, Store, edition_of, with_moves
from rules import Outcome, Ply, Setup, Side, Times, read_fen
from rules.pdn.variations import main_line, swapped, variations_of, with_variation
from tests.rules.pdn.made_up import game_of
from tests.rules.pdn.varied import varied_games

LINKED = (
    "11-15 23-18 8-11 27-23 4-8 23-19 10-14 19x10 14x23 26x19 7x14 24-20 6-10 30-26 11-15 28-24"
)
"""Tinsley v Rex, 1946. The sixth and seventh replies can be played in either order."""


class Editor:
    def __init__(self, store, game):
        store.add([("key", game)], "imported")
        self.store = store

    @property
    def game(self):
        return self.store.get(1).game

    def __call__(self, **changes):
        return Edit(**changes).save(self.store, self.store.get(1))


@pytest.fixture
def editor(home):
    with Store(home / "games.sqlite", create=True) as store:
        yield lambda game: Editor(store, game)


def texts(game):
    return [variation.text for variation in variations_of(game)]


def test_a_corrected_move_keeps_its_time_and_the_moves_after_it():
    game = game_of("11-15 23-19 9-13")
    guessed = replace(game.entries[1], t=7, inferred=True)
    game = replace(game, entries=(game.entries[0], guessed, game.entries[2]))
    right, edited = game_of("11-15 23-18 9-13").entries, with_moves(game, 2, ["23-18"])
    assert main_line(edited).entries == (right[0], replace(right[1], t=7), right[2])
    assert texts(edited) == ["1... 23-19 {Move inferred, not seen.}"]


def test_a_correction_must_leave_the_game_legal():
    game = game_of("11-15 23-19 9-13")
    with pytest.raises(EditError, match="ply 3, 9-13: Black must jump 15x22"):
        with_moves(game, 2, ["22-18"])
    cut = with_moves(game, 2, ["22-18"], cut=True)
    longer = with_moves(game, 1, ["11-15", "22-18", "15x22", "25x18"])
    assert main_line(cut) == game_of("11-15 22-18")
    assert main_line(longer) == game_of("11-15 22-18 15x22 25x18")
    assert texts(cut) == texts(longer) == ["1... 23-19 2. 9-13"]


def test_linked_plies_are_corrected_together_and_those_between_stay_as_they_were():
    game = game_of(LINKED)
    guessed = replace(game.entries[12], inferred=True, comment="Hm")
    game = replace(game, entries=(*game.entries[:12], guessed, *game.entries[13:]))
    with pytest.raises(EditError, match=r"later move illegal \(ply 14, 30-26"):
        with_moves(game, 12, ["30-26"])
    edited = with_moves(game, 12, {12: "30-26", 14: "24-20"})
    assert edited.moves == game_of(LINKED.replace("24-20 6-10 30-26", "30-26 6-10 24-20")).moves
    assert edited.entries[12] == guessed
    assert texts(edited)[0].endswith("30-26")
    for moves, why in (
        ({12: "30-26", 15: "9-13"}, "ply 14"),
        ({1: "11-15", 10**9: "1-5"}, "1 to 17"),
    ):
        with pytest.raises(EditError, match=why):
            with_moves(game, min(moves), moves, cut=True)


@pytest.mark.parametrize(
    "cut", [{"end": 1}, {"ply": 2, "cut": True}, {"ply": 2, "moves": ["24-20"], "cut": True}]
)
def test_a_game_that_is_cut_short_loses_its_result_until_its_moves_return(editor, cut):
    edit = editor(game := game_of("11-15 23-19 9-13", outcome=Outcome(Side.WHITE, "resignation")))
    assert "now unfinished. Give it again" in edit(**cut)
    assert edit.game.outcome is None
    assert edit(swap="1") == "The result follows the moves: White won."
    assert (edit.game.moves, edit.game.outcome) == (game.moves, game.outcome)
    edit(swap="1")
    assert edit.game.outcome is None
    edit(result=Result.WHITE)
    assert edit.game.outcome == game.outcome


def test_a_corrected_last_move_cuts_nothing_off_and_keeps_the_result(editor):
    edit = editor(game := game_of("11-15 23-19", outcome=Outcome(None, "agreement")))
    edit(ply=2, moves=["24-20"], cut=True)
    assert edit.game.outcome == game.outcome


def test_variations_stay_with_the_moves_that_lead_to_them():
    game = game_of("11-15 23-19 9-13")
    for moves in ("11-15 24-20", "11-15 23-19 8-11"):
        line = game_of(moves).entries
        game = with_variation(game, len(line) - 1, line[-1:])
    edited = with_moves(game, 2, ["22-18", "15x22"])
    assert texts(edited) == ["1... 24-20", "1... 23-19 2. 9-13 (2. 8-11)", "2. 8-11"]


def test_plies_are_counted_past_a_setup():
    later = game_of("18-14", "W:W18:B1")
    game = game_of("11-15")
    game = replace(game, entries=(*game.entries, Setup(later.start), *later.entries))
    assert with_moves(game, 2, ["18-15"]).position == read_fen("B:W15:B1")
    assert with_moves(game, 1, ["9-13", "18-15"]).position == read_fen("B:W15:B1")


def test_a_result_that_came_from_the_position_follows_it():
    won = with_moves(game_of("", "B:W18:B14"), 1, ["14x23"])
    assert won.outcome == Outcome(Side.BLACK, "no_pieces")
    assert with_moves(won, 1, [], cut=True).outcome is None


@given(varied_games(), st.integers(0, 99))
def test_a_cut_keeps_every_line(game, choice):
    assume(game.moves)
    cut = with_moves(game, 1 + choice % len(game.moves), [], cut=True)
    kept = [cut.positions, *(each.game.positions for each in variations_of(cut))]
    assert all(line.positions in kept for line in (game, *(v.game for v in variations_of(game))))


def test_a_second_swap_gives_the_game_back_with_its_times(editor):
    game = game_of("11-15 23-19 9-13", outcome=Outcome(None, "agreement"), tags={"PlyCount": "3"})
    timed = [
        replace(ply, t=1234 * n, clocks=Times(59_001 - n, 58_500, Side.BLACK))
        for n, ply in enumerate(game.entries)
    ]
    game = replace(game, entries=tuple(timed))
    edit = editor(game := with_variation(game, 1, game_of("11-15 22-18").entries[1:]))
    assert edit(swap="1").startswith("The result stays as it was given: a draw.")
    assert ([ply.t for ply in edit.game.entries], edit.game.tags) == ([0, None], {"PlyCount": "2"})
    edit(swap="1")
    assert edit.game == game


@pytest.mark.parametrize(
    ("game", "result"),
    [
        (game_of("14x23", "B:W18:B14", outcome=Outcome(Side.BLACK, "no_pieces")), "Black won"),
        (game_of("14x23", "B:W18:B14", outcome=Outcome(Side.BLACK)), "Black won"),
        (
            game_of("1-5 32-28 5-1 28-32 " * 2, "B:WK32:BK1", outcome=Outcome(None, "repetition")),
            "a draw",
        ),
    ],
)
def test_the_result_of_a_position_goes_and_comes_back_with_its_line(editor, game, result):
    edit = editor(game)
    assert "now unfinished" in edit(end=0)
    assert (edit.game.entries, edit.game.outcome) == ((), None)
    assert edit(swap="1") == f"The result follows the moves: {result}."
    assert edit.game == game


def test_a_result_that_the_new_position_belies_is_pointed_out(editor):
    game = game_of("", "B:W18:B14", outcome=Outcome(Side.WHITE, "resignation"))
    edit = editor(with_variation(game, 0, [Ply(game.start.parse_move("14x23"))]))
    assert "White won, although White now has no move" in edit(swap="1")
    assert edit(end=0, result=Result.DRAW) == ""
    assert edit.game.outcome == Outcome(None)


def test_an_edit_of_another_edition_is_refused(editor):
    edit = editor(game := game_of("11-15 23-19 9-13"))
    assert edit(end=3) is None
    edit(end=2, edition=edition_of(game))
    with pytest.raises(EditError, match="has changed since it was shown"):
        edit(end=1, edition=edition_of(game))
    assert swapped(edit.game, "1").moves == game.moves
