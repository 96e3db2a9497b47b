import os
import pty
import tty
from contextlib import suppress

import pytest

from firmware_bridge import DeviceError, SerialLink
from firmware_bridge.port import Port
from rules import Move, Side, Times
from rules import referee as calls
from tests.firmware_bridge.bench import MUST_JUMP, START, status, until

MOVE = calls.Moved(0, Side.WHITE, Move((22, 18)), MUST_JUMP)
OPENING_STATE = f"STATE BLACK {START.fen}"


class Terminal:
    """The far end of a pty, behind a name that comes and goes as a USB adapter's does."""

    def __init__(self, path):
        self.path = path

    def plug_in(self):
        self._far, self._near = pty.openpty()
        tty.setraw(self._near)
        os.set_blocking(self._far, False)
        self._heard = b""
        self.path.symlink_to(os.ttyname(self._near))

    def unplug(self):
        self.path.unlink()
        os.close(self._far)
        os.close(self._near)

    def type(self, data):
        os.write(self._far, data)

    def line(self):
        def whole():
            with suppress(BlockingIOError):
                self._heard += os.read(self._far, 4096)
            return b"\r\n" in self._heard

        until(whole)
        line, self._heard = self._heard.split(b"\r\n", 1)
        return line.decode("ascii")

    def lines_before(self, last):
        return list(iter(self.line, last))


@pytest.fixture
def terminal(tmp_path):
    terminal = Terminal(tmp_path / "ttyUSB0")
    terminal.plug_in()
    yield terminal
    terminal.unplug()


@pytest.fixture
def closed_link(table, terminal):
    def ask(command):
        table.inputs.append(command)
        return "there is no move to take back" if isinstance(command, calls.TakeBack) else None

    return SerialLink(str(terminal.path), ask=ask, **table.wires)


@pytest.fixture
def link(closed_link, terminal):
    with closed_link as link:
        link.publish([], status())
        assert terminal.line() == OPENING_STATE
        yield link


def test_calls_go_out_in_order_without_final_and_refused(link, terminal):
    jump = calls.JumpRequired(0, Side.BLACK, MUST_JUMP.legal_moves)
    unsaid = [calls.Final(0, 1, Side.BLACK, Move((11, 15))), calls.Refused(0, "no")]
    link.publish([*unsaid, MOVE, jump], status(MUST_JUMP))
    terminal.type(b"state\r")
    assert terminal.lines_before("OK") == [
        "MOVE WHITE 22-18",
        "JUMP_REQUIRED BLACK 15x22",
        f"STATE BLACK {MUST_JUMP.fen}",
    ]


def test_the_last_calls_go_out_before_it_closes(closed_link, terminal):
    with closed_link as link:
        link.publish([calls.GameOver(0, None, "agreement")], status())
    assert terminal.line() == "GAME_OVER DRAW AGREEMENT"


def test_the_legal_moves_are_listed_but_not_to_a_tournament_player(link, terminal):
    link.publish([MOVE], status(MUST_JUMP))
    terminal.type(b"legal\r")
    assert terminal.lines_before("OK") == ["MOVE WHITE 22-18", "LEGAL BLACK 15x22"]
    link.publish([], status(MUST_JUMP, unaided=True))
    terminal.type(b"legal\r")
    assert terminal.line() == "ERROR IN A TOURNAMENT ONLY THE ARBITER MAY DO THAT"


def test_words_to_say_keep_their_letters(link, terminal, table):
    terminal.type("say Zoé\bë leads\r".encode())
    assert (terminal.line(), table.inputs) == ("OK", [calls.Say(0, "Zoë leads")])


def test_commands_are_asked_and_answered(link, terminal, table):
    terminal.type(b"Resign Black\r\ntakeback\n")
    assert [terminal.line(), terminal.line()] == ["OK", "ERROR THERE IS NO MOVE TO TAKE BACK"]
    assert table.inputs == [calls.Resign(0, Side.BLACK), calls.TakeBack(0)]


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        (b"resing", "ERROR UNKNOWN COMMAND; TRY RESIGN"),
        (b"state now", "ERROR STATE TAKES NOTHING"),
        (b"\xff\xfe\x1b[A", "ERROR UNKNOWN COMMAND"),
        (b"\x1c", "ERROR UNKNOWN COMMAND"),
        (b"new" + b" " * 2000 + b"x", "ERROR THE LINE IS LONGER"),
    ],
    ids=["misspelt", "extra word", "noise", "control", "too long"],
)
def test_a_bad_line_gets_one_error_and_the_link_goes_on(link, terminal, table, typed, answer):
    terminal.type(typed + b"\r\nstate\r\n")
    assert terminal.line().startswith(answer)
    assert terminal.lines_before("OK") == [OPENING_STATE]
    assert table.inputs == []


def test_an_echo_is_not_taken_for_commands(link, terminal, table):
    terminal.type(f"{OPENING_STATE}\r\nTAKEBACK\r\n".encode())
    until(lambda: table.notices)
    link.__exit__()
    assert "echo" in table.notices[0]
    assert not table.sent(calls.TakeBack)


def test_the_clock_is_said_when_a_second_passes_and_when_it_changes_over(link, terminal, table):
    link.publish([], status(clocks=Times(300_000, 300_000, Side.BLACK)))
    assert terminal.line() == "CLOCK 5:00 5:00 BLACK"
    table.t = 1000
    assert terminal.line() == "CLOCK 4:59 5:00 BLACK"
    link.publish([MOVE], status(t=1000, clocks=Times(299_000, 300_000, Side.WHITE)))
    assert [terminal.line(), terminal.line()] == ["MOVE WHITE 22-18", "CLOCK 4:59 5:00 WHITE"]


def test_a_pulled_cable_is_reported_and_the_state_is_said_when_it_is_back(link, terminal, table):
    terminal.unplug()
    until(lambda: table.notices and "missing" in table.notices[-1])
    link.publish([MOVE], status(MUST_JUMP))
    terminal.plug_in()
    while not (line := terminal.line()):
        pass
    assert line == f"STATE BLACK {MUST_JUMP.fen}"
    until(lambda: "is connected" in table.notices[-1])
    assert len(table.notices) == 3


def test_a_port_may_be_plugged_in_after_the_start(closed_link, terminal, table):
    terminal.unplug()
    with closed_link as link:
        assert "is missing" in table.notices[0]
        link.publish([], status())
        terminal.plug_in()
        assert terminal.line() == OPENING_STATE


def test_a_flood_is_cut_short_and_followed_by_the_state(link, terminal):
    link.publish([MOVE] * 5000, status(MUST_JUMP))
    assert 0 < len(terminal.lines_before(f"STATE BLACK {MUST_JUMP.fen}")) <= 256


def test_a_port_that_nobody_reads_holds_nothing_up(monkeypatch, closed_link, terminal, table):
    monkeypatch.setattr("firmware_bridge.port._WRITE_TIMEOUT_S", 0.2)
    with closed_link as link:
        long = [calls.Noticed(0, "test", "word " * 40)] * 50
        until(lambda: link.publish(long, status()) or table.notices)
        assert "takes no more data" in table.notices[0]
        link.publish([], status(MUST_JUMP))
        # Reading makes room, and a line that was broken off is ended before the next begins.
        while not terminal.line().startswith("STATE BLACK"):
            pass


def test_why_a_port_cannot_be_opened(link, terminal, tmp_path, monkeypatch):
    def forbidden(*arguments):
        raise PermissionError(13, "Permission denied")

    with pytest.raises(DeviceError, match="is busy"):
        Port(str(terminal.path), 9600)
    with pytest.raises(DeviceError, match="baud rate"):
        Port(str(terminal.path), -1)
    (tmp_path / "file").touch()
    with pytest.raises(DeviceError, match="Check that it is a serial port"):
        Port(str(tmp_path / "file"), 9600)
    with monkeypatch.context() as patch:
        patch.setattr(os, "open", forbidden)  # File modes mean nothing to root.
        with pytest.raises(DeviceError, match="dialout"):
            Port(str(terminal.path), 9600)
