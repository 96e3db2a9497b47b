import random
import re
from dataclasses import replace

import pytest
from hypothesis import given

from rules import ENGLISH, Game, Outcome, Ply, Setup, Side, Times, read_fen
from rules.pdn import read_pdn, write_pdn
from tests.rules.pdn.made_up import game_of, games, random_game


def movetext(game, profile="standard"):
    return " ".join(write_pdn(game, profile).partition("\n\n")[2].split())


def test_a_whole_game():
    tags = {"Round": "2", "TimeControl": "300+3", "White": "Bob", "Black": "Ann", "Event": "Club"}
    game = game_of("11-15 22-18 15x22", outcome=Outcome(Side.BLACK, "time"), tags=tags)
    assert write_pdn(game) == (
        '[Event "Club"]\n[Round "2"]\n[Black "Ann"]\n[White "Bob"]\n[Result "1-0"]\n'
        '[GameType "21"]\n[TimeControl "300+3"]\n[Termination "time forfeit"]\n'
        '[TerminationReason "time"]\n\n'
        "1. 11-15 22-18 2. 15x22 *\n"
    )


@pytest.mark.parametrize(
    ("outcome", "result"), [(Outcome(Side.WHITE), "0-1"), (Outcome(None), "1/2-1/2"), (None, "*")]
)
def test_the_result_comes_from_the_game_and_not_its_tags(outcome, result):
    game = game_of("11-15", outcome=outcome, tags={"Result": "1-0"})
    assert re.findall(r'\[Result "(.*)"\]', write_pdn(game)) == [result]


def test_white_to_move_and_every_landing_square():
    game = game_of("27x9 1-5", "W:W27:B1,14,23")
    assert '[FEN "W:W27:B1,14,23"]' in write_pdn(game)
    assert movetext(game) == "1... 27x18x9 2. 1-5 *"


def test_clocks_round_up_and_share_a_comment_with_the_inference():
    game = game_of("11-15")
    ply = Ply(game.moves[0], "Quick.", 5, Times(3_599_001, 1, Side.WHITE), inferred=True)
    assert movetext(replace(game, entries=(ply,))) == (
        "1. 11-15 {[%clock W0:00:01 b1:00:00] Move inferred, not seen. Quick.} *"
    )


def test_a_setup_before_any_move_follows_the_real_start():
    game = Game(read_fen("B:W18:B14"), (Setup(read_fen("W:W18:B17"), "Condoned."),))
    assert movetext(game) == '/FEN "B:W18:B14"/ /FEN "W:W18:B17"/ {Condoned.} *'


def test_names_and_comments_stay_text():
    name = 'A "B" \\\n[Result "0-1"]\r\n\n1. 9-13 *\x1b'
    game = game_of("11-15", tags={"Black": name, "my tag": "x"}, comment="} 9-13 {")
    [read] = read_pdn(write_pdn(game))
    assert read.game.tags == {"Black": 'A "B" \\ [Result "0-1"] 1. 9-13 *', "My_tag": "x"}
    assert (read.game.moves, read.game.outcome) == (game.moves, None)
    assert read.game.comment == ") 9-13 ("


@given(games(), games())
def test_what_is_written_reads_back_identically(first, second):
    both = list(read_pdn(f"{write_pdn(first)}\n{write_pdn(second)}"))
    assert [(read.game, read.error) for read in both] == [(first, ""), (second, "")]


def test_casual_jumps_read_back_only_with_their_tag():
    text = write_pdn(game_of("11-15 22-18 9-13", variant=ENGLISH.casual))
    assert not next(read_pdn(text)).error
    assert "must jump" in next(read_pdn(text.replace('[Jumps "optional"]', ""))).error


def test_pydraughts_reaches_the_same_positions():
    draughts = pytest.importorskip("draughts")
    from draughts.PDN import PDNReader

    rng = random.Random(1)
    played = [random_game(rng, plies=70) for _ in range(8)]
    assert any(len(move.victims) > 1 for game in played for move in game.moves)
    assert any(game.position.kings for game in played)
    timed = [replace(ply, clocks=Times(9000, 8000), inferred=True) for ply in played[0].entries]
    played[0] = replace(played[0], entries=tuple(timed), outcome=Outcome(None, "agreement"))
    theirs = PDNReader(pdn_text="\n".join(map(write_pdn, played))).games
    for game, their_game in zip(played, theirs, strict=True):
        board = draughts.Board(their_game.variant)
        for text in their_game.moves:
            board.push(draughts.Move(board, pdn_move=text))
        assert read_fen(board.fen) == game.position


def test_checkerboard_gets_a_huffed_game_in_two_parts():
    game = game_of("11-15 22-18", outcome=Outcome(Side.WHITE, "time"), tags={"Ballot": "7"})
    after = game.position.without([15]).with_turn(Side.WHITE)
    entries = (*game.entries, Setup(after, "Huffed."), Ply(after.parse_move("18-14")))
    first, second = read_pdn(write_pdn(replace(game, entries=entries), "checkerboard"))
    assert first.game == game_of("11-15 22-18")
    assert (second.game.start, second.game.outcome) == (after, Outcome(Side.WHITE))
    assert second.game.entries[0].comment == "Continued from the game before. Huffed."


def test_checkerboard_gets_plain_names_and_short_comments():
    game = game_of("11-15", tags={"Black": 'Søren "Zâ" [Weiß]'}, comment="x" * 5000)
    text = write_pdn(game, "checkerboard")
    assert "[Black \"Soren 'Za' (Weiss)\"]" in text
    assert max(map(len, text.splitlines())) < 900


@given(games())
def test_checkerboard_gets_only_what_it_can_read(game):
    text = write_pdn(game, "checkerboard")
    assert text.isascii()
    tag = r'\[\w+ "[^]["{}]*"\]\n'
    move = r"(?:\d+\.(?:\.\.)? )?\d+(?:[-x]\d+)+\s(?:\{[^{}]*\}\s)?"
    part = rf"(?:{tag})+\n(?:(?:{move})*|\{{[^{{}}]*\}}\s)\*\n"
    assert re.fullmatch(rf"{part}(?:\n{part})*", text)
    parts = list(read_pdn(text))
    assert not any(part.error for part in parts)
    assert parts[-1].position.fen == game.position.fen
