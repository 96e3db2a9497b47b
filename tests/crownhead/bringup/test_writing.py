import pytest

from crownhead.bringup.discovery import FoundSensor
from crownhead.bringup.procedures import with_sensor
from crownhead.settings import SettingsError, read_settings
from crownhead.settings_file import write_settings

ORDER = list(range(32, 0, -1))
MINE = """\
# The club's table
[game]
mode = "coach"  # for Ada

[matrix]  # soldered in March
debounce_ms = 20
squares = [
    1, 2,  # under the hinge
]  # not finished

# The big red one
[buttons]
2 = "takeback"
"""
COMMENTS = ["club's table", "for Ada", "in March", "the hinge", "not finished", "big red one"]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "settings.toml"


def test_a_new_file_has_a_version_and_comments(tmp_path):
    path = tmp_path / "new" / "settings.toml"
    write_settings(path, {"matrix": {"squares": ORDER}, "nano": None})
    assert path.read_text().startswith("version = 1\n")
    assert "# The square at each crossing" in path.read_text()
    assert read_settings(path).matrix.squares == ORDER


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_other_settings_and_every_comment_stay(path, encoding):
    path.write_text(MINE, encoding, newline="\r\n")
    path.chmod(0o600)
    before = path.read_bytes()
    write_settings(path, {"matrix": {"squares": ORDER}, "leds": {"order": ORDER}})
    settings, text = read_settings(path), path.read_text()
    assert (settings.matrix.squares, settings.leds.order) == (ORDER, ORDER)
    assert (settings.game.mode, settings.matrix.debounce_ms) == ("coach", 20)
    assert settings.buttons == {2: "takeback"}
    assert [comment for comment in COMMENTS if comment not in text] == []
    assert path.with_suffix(".toml.bak").read_bytes() == before
    assert path.stat().st_mode & 0o777 == 0o600
    write_settings(path, {"matrix": {"squares": ORDER}, "leds": {"order": ORDER}})
    assert path.read_text() == text


def test_a_sensor_that_is_replaced_stays_as_a_comment(path):
    path.write_text(MINE)
    write_settings(path, with_sensor(read_settings(path), FoundSensor("camera", "2")))
    settings, text = read_settings(path), path.read_text()
    assert (settings.sensor, settings.camera.source) == ("camera", "2")
    assert "# debounce_ms = 20" in text
    assert [comment for comment in COMMENTS if comment not in text] == []


@pytest.mark.parametrize(
    "text",
    [
        'nano = { port = "a", lever = [1, 2] }  # mine\n',
        'nano.port = "a"  # mine\nnano.lever = [1, 2]\n',
        '[nano]\nport = "a"\nlever = [1, 2]\n[game]\n[nano.buttons]\n3 = "new"  # mine',
        '[nano]\nport = "a"\nlever = [1, 2]\n[nano.buttons]\n3 = "new"  # mine',
    ],
)
def test_every_way_to_write_a_section(path, text):
    path.write_text(text)
    write_settings(path, {"nano": {"port": "b", "squares": ORDER}, "leds": {}})
    nano = read_settings(path).nano
    assert (nano.port, nano.lever, nano.squares) == ("b", [1, 2], ORDER)
    write_settings(path, with_sensor(read_settings(path), FoundSensor("dgt", "c")))
    settings = read_settings(path)
    assert (settings.sensor, settings.nano, settings.leds) == ("dgt", None, None)
    assert "# mine" in path.read_text()


def test_a_link_stays_a_link(path, tmp_path):
    (tmp_path / "real.toml").write_text(MINE)
    path.symlink_to("real.toml")
    write_settings(path, {"voice": {}})
    assert path.is_symlink()
    assert read_settings(path).voice


@pytest.mark.parametrize(
    ("text", "complaint"),
    [("[game\n", "not valid TOML"), ("version = 9\n", "newer"), ("[buttons]\n10 = 'new'", "twice")],
)
def test_a_file_that_would_be_wrong_is_left_alone(path, text, complaint):
    path.write_text(text)
    with pytest.raises(SettingsError, match=complaint):
        write_settings(path, {"leds": {}})
    assert path.read_text() == text


def test_a_place_that_cannot_be_written(path):
    path.touch()
    with pytest.raises(SettingsError, match="cannot write"):
        write_settings(path / "settings.toml", {})


def test_a_write_that_fails_changes_nothing(path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    path.write_text(MINE)
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(SettingsError, match="No space"):
        write_settings(path, {"voice": {}})
    assert path.read_text() == MINE
    monkeypatch.undo()
    write_settings(path, {"voice": {}})
    assert sorted(each.suffix for each in path.parent.glob(f"{path.name}*")) == [".bak", ".toml"]
