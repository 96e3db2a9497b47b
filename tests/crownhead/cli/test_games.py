import json
from xml.etree import ElementTree

import pytest

from crownhead.home import store_file
from crownhead.store import Recorder, Store
from rules import Outcome, Side
from rules.pdn import read_pdn
from rules.referee import Reading, Tick
from tests.crownhead.store.tables import Table
from tests.crownhead.store.test_edits import LINKED

PDN = """
[Black "Zoë \\"Z\\""] [White "Bob"] [Date "2025.03.14"] [Event "Club"]
{Opening night} 1. 11-15! (1. 9-13) 23-19 {Solid} 2. 9-13 1-0
[Black "Bob"] [White "Cy"] [Date "2024"]
1. 9-14 *
"""


@pytest.fixture
def games(crownhead):
    assert crownhead("games", "import", "-", typed=PDN).stdout == "-: 2 games added.\n"
    return lambda *arguments: crownhead("games", *arguments)


@pytest.fixture
def played(games):
    with Recorder(store_file(), print) as recorder:
        table = Table(recorder, tags={"Black": "Ann"}).play("11-15 22-18")
        table.give(Reading(20_000, table.referee.game.position.occupied - {9} | {13}))
        table.give(Tick(30_000))
    return 3


def exported(games, *arguments):
    return [read.game for read in read_pdn(games("export", *arguments).stdout)]


def test_an_empty_store_exports_nothing(crownhead, home):
    for command in ("export", "list"):
        result = crownhead("games", command)
        assert (result.exit_code, result.stdout) == (0, "")
    assert not home.exists()


def test_export_gives_back_all_that_was_imported(games):
    assert exported(games) == [read.game for read in read_pdn(PDN)]
    assert exported(games, 2) == exported(games, "--player", "cy") == exported(games)[1:]
    assert "[Black \"Zoe 'Z'\"]" in games("export", "--profile", "CheckerBoard").stdout


def test_import_reports_what_it_leaves_out_and_goes_on(games, tmp_path):
    (tmp_path / "a.pdn").write_text(f"11-15 11-15 *\n{PDN} 10-14 *", "utf-16")
    result = games("import", tmp_path / "a.pdn")
    assert result.exit_code == 1
    assert result.stdout.endswith("a.pdn: 1 game added, 2 already stored, 1 left out.\n")
    assert "game 1, line 1, ply 2, 11-15: there is no piece on 11" in result.stderr
    result = games("import", tmp_path / "missing.pdn", tmp_path / "a.pdn")
    assert (result.exit_code, "3 already stored" in result.stdout) == (2, True)


def test_list(games):
    assert games("list").stdout.splitlines() == [
        "Game  Date        Black    White  Result      Plies  Event",
        "   2  2024        Bob      Cy     unfinished      1",
        '   1  2025-03-14  Zoë "Z"  Bob    Black won       3  Club',
    ]
    assert "add --page 2" in games("list", "--size", 1).stderr


@pytest.mark.parametrize(
    ("search", "found"),
    [
        ("--player bob --player zoe", [1]),
        ("--date 2025.3", [1]),
        ("--until 2024-12-31", [2]),
        ("--since 1/1/2024 --until 31.12.2024", [2]),
        ("--date 14/03/2025", [1]),
        ("--event CLU", [1]),
        ("--result 1-0", [1]),
        ("--result unfinished", [2]),
        ("--size 1 --page 2", [1]),
    ],
)
def test_list_picks_games_out(games, search, found):
    lines = games("list", "--json", *search.split()).stdout.splitlines()
    assert [json.loads(line)["id"] for line in lines] == found


def test_show(games, played):
    assert "After 11-15 (ply 1). White to move.\n" in games("show", 1, "--ply", 1).stdout
    assert "Black won." in games("show", 1).stdout
    assert "fault: " in games("show", played).stdout
    picture = ElementTree.fromstring(games("show", 1, "--svg", "--book", "--ply", 0).stdout)
    assert picture.findall("{*}text")[-1].text == "Black to move."


def test_edit_keeps_the_original(games):
    [original] = exported(games, 1)
    changes = ["--white", "Al\x1b[2J", "--result", "white", "--tag", "event=", "--tag", "Round=2"]
    assert games("edit", 1, *changes, "--ply", 2, "--move", "24-20").exit_code == 0
    [edited] = exported(games, 1)
    assert edited.tags == {
        "Black": 'Zoë "Z"',
        "White": "Al [2J",
        "Date": "2025.03.14",
        "Round": "2",
    }
    assert (str(edited.moves[1]), edited.outcome) == ("24-20", Outcome(Side.WHITE))
    assert exported(games, "--result", "white", "--original") == [original]
    shown = games("show", 1).stdout
    assert ("from ply 2: 24-20" in shown, "\x1b" in shown) == (True, False)
    games("edit", 1, "--restore")
    assert exported(games, 1) == [original]


def test_two_linked_plies_are_corrected_at_once(crownhead):
    crownhead("games", "import", "-", typed=f"{LINKED} 1/2-1/2")
    result = crownhead(
        "games", *["edit", "1", "--ply", "14", "--move", "24-20", "--ply", "12", "--move", "30-26"]
    )
    assert "(from ply 12: 30-26 and from ply 14: 24-20)" in result.stdout
    [read] = read_pdn(crownhead("games", "export").stdout)
    assert list(map(str, read.game.moves[11:])) == ["30-26", "6-10", "24-20", "11-15", "28-24"]
    assert read.game.outcome == Outcome(None)


def test_a_date_is_found_as_it_was_typed(games):
    assert "(Date: 2024.01.27)" in games("edit", 1, "--tag", "date=27/01/2024").stdout
    [game] = exported(games, "--date", "27/01/2024")
    assert game.tags["Date"] == "2024.01.27"


def test_a_variation_is_listed_swapped_and_swapped_back(games):
    [original] = exported(games, 1)
    assert "\n  1  after ply 0: 9-13\n" in games("show", 1).stdout
    assert games("edit", 1, "--swap", 1).stdout.splitlines() == [
        "Game 1 is changed (variation 1 swapped with the main line). The original is kept.",
        "The result stays as it was given: Black won. Edit it if that no longer holds.",
    ]
    assert "1. 9-13 (1. 11-15! 23-19 {Solid} 2. 9-13) *" in games("export", 1).stdout
    games("edit", 1, "--swap", 1)
    assert exported(games, 1) == [original]


@pytest.mark.parametrize("change", ["--end 1", "--ply 2 --cut"])
def test_a_game_is_ended_and_the_rest_is_kept(games, change):
    [original] = exported(games, 1)
    assert "now unfinished" in games("edit", 1, *change.split()).stdout
    assert exported(games, 1)[0].outcome is None
    assert "\n  2  after ply 1: 23-19 9-13\n" in games("show", 1).stdout
    games("edit", 1, "--swap", 2)
    assert exported(games, 1)[0].entries[1:] == original.entries[1:]
    assert "\n  2  after ply 1: the game ends\n" in games("show", 1).stdout


def test_an_imported_variation_that_is_not_legal_is_marked_and_refused(crownhead):
    crownhead("games", "import", "-", typed="1. 11-15 23-19 (22-18 (24-20) 9-13) *")
    assert (
        "  1    after ply 1: 22-18 [not legal: 9-13: Black must jump 15x22]\n"
        "  1.1  after ply 1: 24-20\n"
    ) in crownhead("games", "show", 1).stdout
    result = crownhead("games", "edit", 1, "--swap", 1)
    assert (result.exit_code, "it is not legal (9-13: Black" in result.stderr) == (1, True)


def test_an_edited_game_is_not_resumed(games, played):
    assert "no longer be resumed" in games("edit", played, "--white", "Di").stderr
    with Recorder(store_file(), print) as recorder:
        assert recorder.unfinished() is None


def test_a_deleted_game_is_out_of_the_way_until_it_is_brought_back(games, played):
    before = exported(games)
    assert games("delete", 1, played, 1).stdout.splitlines()[::2] == [
        'Game 1 is deleted: Zoë "Z" v Bob, Club, 2025.03.14.',
        "To undo this: crownhead games undelete 1 3",
    ]
    assert (exported(games), exported(games, "--deleted")) == (before[1:2], before[::2])
    assert "Zoë" in games("list", "--deleted").stdout
    assert "undelete 1" in games("show", 1).stderr
    assert "undelete it first" in games("edit", 1, "--white", "Di").stderr
    assert "deleted already" in games("delete", 1).stderr
    with Recorder(store_file(), print) as recorder:
        assert recorder.unfinished() is None
        Table(recorder)
    assert games("undelete", 1, played).stdout.count("is back") == 2
    assert "is not deleted" in games("undelete", 1).stderr
    assert exported(games) == before
    with Recorder(store_file(), print) as recorder:
        assert recorder.unfinished().id == played


def test_importing_a_deleted_game_brings_it_back(games, crownhead):
    games("delete", 1)
    assert "1 game added, 1 already" in crownhead("games", "import", "-", typed=PDN).stdout
    assert exported(games) == [read.game for read in read_pdn(PDN)]


def test_nothing_is_deleted_if_one_of_the_games_is_being_played(games, played):
    with Recorder(store_file(), print) as recorder:
        recorder.unfinished()
        result = games("delete", 1, played)
    assert (result.exit_code, result.stdout, len(exported(games))) == (2, "", 3)
    assert "game 3 is being played; delete it once the next has begun" in result.stderr


def test_replay(games, played):
    result = games("replay", played)
    assert result.exit_code == 0
    assert result.stdout.splitlines()[0] == "    5.000 s  Ann plays 11-15."
    events = map(json.loads, games("replay", played, "--events").stdout.splitlines())
    assert [event["kind"] for event in events if event["event"] == "fault"] == ["missed_jump"]
    with Store(store_file()) as store:
        assert games("replay", played, "--journal").stdout.splitlines() == store.get(played).journal


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("UPDATE rulings SET event = replace(event, '11-15', '11-16')", "move: black 11-16"),
        ("UPDATE journal SET line = '?' WHERE number = 2", "line 3 of the journal is damaged"),
    ],
)
def test_replay_says_when_it_cannot_confirm_the_calls(games, played, change, message):
    with Store(store_file()) as store:
        store.run(change)
    result = games("replay", played)
    assert (result.exit_code, message in result.stderr) == (1, True)


def test_one_damaged_record_hides_no_other(games):
    with Store(store_file()) as store:
        store.run("UPDATE revisions SET record = '[' WHERE game = 1")
    result = games("export")
    assert (result.exit_code, result.stdout.count("[Result")) == (1, 1)
    assert "game 1 is left out" in result.stderr


def test_a_damaged_store_is_explained_and_left_alone(games):
    store_file().write_bytes(b"rubbish" * 99)
    for command in (["list"], ["export"], ["import", "-"]):
        result = games(*command)
        assert (result.exit_code, "is damaged" in result.stderr) == (2, True)
    assert "rename it first" in games("import", store_file()).stderr
    assert store_file().read_bytes() == b"rubbish" * 99


@pytest.mark.parametrize(
    ("command", "status", "message"),
    [
        ("show 9", 2, "there is no game 9"),
        ("show 99999999999999999999", 2, "there is no game"),
        ("show 1 --ply 4", 2, "from 0 to 3"),
        ("export 9", 2, "there is no game 9"),
        ("export --profile x", 2, "standard, checkerboard"),
        (
            "list --date 03/04/2025",
            2,
            "3 April 2025 or 4 March 2025; write 2025-04-03 or 2025-03-04",
        ),
        ("list --since 2025-02-30", 2, "cannot read the date"),
        ("list --result won", 2, "black, white, draw or unfinished"),
        ("edit 1", 2, "say what to change"),
        ("edit 1 --move 9-13", 2, "--ply goes with"),
        ("edit 1 --ply 1 --ply 2 --move 9-13", 2, "give each --ply its --move"),
        ("edit 1 --ply 1 --ply 1 --move 9-13 --move 9-14", 2, "the same ply"),
        ("edit 1 --ply 0 --move 9-13", 1, "from 1 to 4"),
        ("edit 1 --ply 5 --cut", 1, "from 1 to 4"),
        ("edit 1 --tag Date=03/04/2024", 1, "3 April 2024 or 4 March 2024"),
        ("edit 1 --tag fen=x", 2, "follows from the game"),
        ("edit 1 --ply 9 --move 9-13", 1, "from 1 to 4"),
        ("edit 1 --ply 2 --move 22-18", 1, "Black must jump 15x22"),
        ("edit 1 --swap 1.1", 1, "there is no variation 1.1; give one from 1 to 1"),
        ("edit 2 --swap x", 1, "the game has none"),
        ("edit 1 --end 4", 1, "from 0 to 3"),
        ("edit 1 --end -1", 1, "from 0 to 3"),
        ("edit 1 --end 1 --swap 1", 1, "one at a time"),
        ("delete 1 9", 2, "there is no game 9"),
        ("undelete 9", 2, "there is no game 9"),
        ("replay 1", 2, "has no journal"),
    ],
)
def test_mistakes_are_explained_and_change_nothing(games, command, status, message):
    before = exported(games)
    result = games(*command.split())
    assert (result.exit_code, result.stdout) == (status, "")
    assert message in result.stderr
    assert exported(games) == before
