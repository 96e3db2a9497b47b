"""Tags that are damaged, repeated or foreign."""

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from rules import Outcome, Side
from rules.dates import date_of
from rules.pdn import read_pdn, write_pdn

HEADER = ['[Event "Club"]', '[Black "Ann"]', '[White "Bob"]']
MOVES = "1. 11-15 23-19 2. 8-11 22-17"
DAMAGED = [
    ('[Start Time "10:15"]', {"StartTime": "10:15"}),
    ('[Time-Control "40/7200"]', {"TimeControl": "40/7200"}),
    ('[Ballot = "11-15"]', {"Ballot": "11-15"}),
    ("[Ballot 11-15]", {"Ballot": "11-15"}),
    ("[Ballot '11-15']", {"Ballot": "11-15"}),
    ('Ballot "11-15"]', {"Ballot": "11-15"}),
    ('[[Ballot "11-15"]]', {"Ballot": "11-15"}),
    ('[Ballot ""11-15""]', {"Ballot": "11-15"}),
    ('[Result 1-0"]', {"Result": "1-0"}),
    ('[Result\n"1-0"\n]', {"Result": "1-0"}),
    ('[Round "1" [Site "2"]', {"Round": "1", "Site": "2"}),
    ('[Round "1" of 9]', {"Round": "1"}),
    ('[Round \\"1\\"]', {"Round": "1"}),
    ("[Тур 1]", {"Тур": "1"}),
    ("[White Elo 1600]", {"WhiteElo": "1600"}),
    ('[White Elo "1600]', {"WhiteElo": "1600"}),
    ('[White\'s club "Leeds"]', {"WhiteSClub": "Leeds"}),
    ("[White Club Leeds]", {}),
    ('[White ""]', {}),
    ('[ "11-15"]', {"Unnamed": "11-15"}),
    ("[]", {}),
    ('[Event "Club"]', {}),
]


def read(text):
    [game] = read_pdn(text)
    return game


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize("place", range(4))
@pytest.mark.parametrize(("tag", "meant"), DAMAGED)
def test_a_damaged_tag_never_splits_a_game_or_replaces_a_player(tag, meant, place, gap):
    text = gap.join([*HEADER[:place], tag, *HEADER[place:], MOVES])
    games = list(read_pdn(f"{text}\n\n{text}"))
    assert [len(game.game.moves) for game in games if not game.error] == [4, 4]
    for game in games:
        assert game.tags == {"Event": "Club", "Black": "Ann", "White": "Bob", **meant}


@pytest.mark.parametrize("line", ["Date: 25.03.2024", '(Date "25.03.2024")', "Begun at 10:15"])
def test_a_line_among_the_tags_that_is_none(line):
    game = read("\n".join([HEADER[0], line, *HEADER[1:], MOVES]))
    assert (game.error, len(game.game.moves)) == ("", 4)
    assert game.tags.get("Date") == "25.03.2024" or game.game.comment == line


@example(0, '"]1')
@given(st.integers(0, 3), st.text("[]\"':= -.1aZ", max_size=12))
def test_any_damage_to_a_further_tag_spares_the_players(place, junk):
    game = read("\n".join([*HEADER[:place], f'[White{junk} x "1"]', *HEADER[place:], MOVES]))
    assert game.tags["Black"] == "Ann"
    assert game.tags["White"] == "Bob" or game.warnings


def test_a_second_name_for_a_player_is_reported():
    game = read('[Black "Ann"][White "Bob"][Black "Cy"] 11-15')
    assert game.tags == {"Black": "Ann", "White": "Bob"}
    assert "'Ann' is taken, and not 'Cy'" in game.warnings[0]


def test_tags_that_are_all_given_twice():
    assert len(read("\n".join([*HEADER, "", *HEADER, "", MOVES])).game.moves) == 4


def test_games_with_no_moves_stay_apart():
    games = read_pdn('[Event "a"][White "A"]\n[Event "a"][White "B"]\n\n[Event "b"] 11-15')
    assert [game.tags.get("White") for game in games] == ["A", "B", None]


def test_a_tag_after_the_moves_is_that_games():
    assert read(f'{HEADER[0]}\n{MOVES}\n[Result "1-0"]').game.outcome == Outcome(Side.BLACK)


@pytest.mark.parametrize(
    ("names", "won", "drawn"),
    [
        ("Toernooi Datum Wit Zwart Uitslag", "Wit wint", "remise"),
        ("ÉVÉNEMENT Date Blancs Noirs Résultat", "Les noirs abandonnent", "Partie nulle"),
        ("Turnier Datum Weiß Schwarz Ergebnis", "Weiss gewinnt", "Remis"),
        ("Турнир Дата Белые Чёрные Результат", "Победа белых", "ничья"),
        ("Torneio Data Brancas Pretas Resultado", "Vitória das brancas", "empate"),
        ("Evento Data Bianco Nero Risultato", "Vince il bianco", "patta"),
        ("Torneo Fecha Blancas Negras Resultado", "Ganan blancas", "tablas"),
        ("Turnaj Datum Bílý Černý Výsledek", "Vyhrál bílý", "remíza"),
        ("Turniej Data Białe Czarne Wynik", "Wygrały białe", "remis"),
        ("Event Date P1 P2 Result", "2:0 (time)", "1:1"),
        ("Event Date WhitePlayer Black_name Result", "White", "Draw agreed"),
    ],
)
def test_tags_in_other_languages(names, won, drawn):
    for result, winner in ((won, Side.WHITE), (drawn, None)):
        pairs = zip(names.split(), ["E", "2024", "W", "B", result], strict=True)
        game = read("".join(f'[{name} "{value}"]' for name, value in pairs) + '[GameType "20"]')
        assert game.game.tags == {"Event": "E", "Date": "2024", "White": "W", "Black": "B"}
        assert (game.game.outcome, game.warnings) == (Outcome(winner), [])


@pytest.mark.parametrize(
    ("text", "tags"),
    [
        ('[P1 "a"][P2 "b"][P1Elo "9"]', {"Black": "a", "White": "b", "BlackElo": "9"}),
        ('[Player 1 "a"][GameType "23,W,8,8,A0,0"]', {"Black": "a"}),
        ('[Red "a"][Black "b"]', {"White": "a", "Black": "b"}),
        ('[Red "a"][Black "?"][White "b"]', {"Black": "a", "White": "b"}),
        ('[Wit "a"][White "b"]', {"Wit": "a", "White": "b"}),
    ],
)
def test_whose_tag_it_is(text, tags):
    assert read(text).game.tags == tags


def test_tags_in_another_alphabet_are_all_written_again():
    written = write_pdn(read('[Судья "a"][Номер "b"][Règle "c"]').game)
    assert {*"abc"} <= set(read(written).tags.values())
    assert '[Regle "c"]' in written


@pytest.mark.parametrize(
    ("tags", "variant", "warned"),
    [
        ('[Variant "Russian draughts"]', "russian", False),
        ('[Вариант "Русские шашки"]', "russian", False),
        ('[Variante "Dames internationales 10x10"]', "international", False),
        ('[Variant "American Pool Checkers"]', "pool", False),
        ('[Variant "Spanish/Portuguese"]', "spanish", False),
        ('[Variant "Česká dáma"]', "czech", False),
        ('[Variant "10x10"]', "international", False),
        ('[Variant "25"]', "russian", False),
        ('[GameType "Brazilian checkers"]', "brazilian", False),
        ('[Variant "From Position"][GameType "20"]', "international", False),
        ('[Variant "Russian"][GameType "26"]', "brazilian", True),
        ('[Variant "Antidraughts"][GameType "20"]', "international", True),
        ('[Variant "Russian Attack"]', "english", True),
    ],
)
def test_the_variant_tag(tags, variant, warned):
    game = read(tags)
    assert (game.position.variant.name, bool(game.warnings)) == (variant, warned)


@pytest.mark.parametrize("name", ["Frisian", "Russian giveaway", "Chess"])
def test_another_game_is_refused(name):
    assert "not supported" in read(f'[Variant "{name}"] c3-d4').error


@pytest.mark.parametrize(
    "text",
    [
        *("2024.03.25", "2024-3-25T10:15:00Z", "20240325", "2024 Mar 25", "2024年3月25日"),
        *("25.03.2024", "3/25/2024 10:15", "25-3-2024", "25. 3. 2024", "25.III.2024"),
        *("Monday, March 25th, 2024", "25-Mar-2024", "25 mrt 2024", "lundi 25 mars 2024"),
        *("25. März 2024", "25 марта 2024 г.", "25 de março de 2024", "25 marzo 2024"),
        *("25. března 2024", "25 marca 2024 r."),
    ],
)
def test_ways_to_write_a_day(text):
    assert date_of({"Date": text}) == ("2024-03-25", "")


@pytest.mark.parametrize(
    ("tags", "known", "doubt"),
    [
        ({"Date": "03/2024"}, "2024-03", ""),
        ({"Date": "??.03.2024"}, "2024-03", ""),
        ({"Date": "červen 2024"}, "2024-06", ""),
        ({"Date": "05/05/2024"}, "2024-05-05", ""),
        ({"Date": "1955/1956"}, "1955", ""),
        ({"Date": "????.??.??"}, "", ""),
        ({"Date": "01/02/2024", "UTCDate": "2024.02.01"}, "2024-02-01", ""),
        ({"Date": "01/02/2024"}, "2024", "may have the day or the month first"),
        ({"Date": "31.02.2024"}, "2024", "cannot be read in full"),
        ({"Date": "25.03.24"}, "", "the game has no date"),
    ],
)
def test_a_date_is_taken_only_as_far_as_it_is_certain(tags, known, doubt):
    assert date_of(tags)[0] == known
    warnings = read("".join(f'[{name} "{value}"]' for name, value in tags.items())).warnings
    assert doubt in warnings[0] if doubt else not warnings


@given(st.dates(), st.sampled_from(["%d.%m.%Y", "%m/%d/%Y", "%d %B %Y", "%b %d, %Y"]))
def test_a_date_is_never_wrong(day, form):
    day = day.replace(year=2000 + day.year % 4 * 4)
    known, doubt = date_of({"Date": day.strftime(form)})
    assert known == (str(day.year) if doubt else day.isoformat())


@given(st.text("0123456789?./-: marixT"))
def test_any_text_may_be_a_date(text):
    date_of({"Date": text})
