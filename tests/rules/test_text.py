import io
import random
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import text
from rules.text import TextError, legacy_notice, one_line, text_lines

LINES = ['[Black "Zoë \u2013 “Z”…"]', "", "1. 11-15"]


class Trickle(io.BytesIO):
    def read1(self, size=-1):
        return self.read(1)


def lines(data, stream=io.BytesIO):
    return list(text_lines(stream(data)))


@pytest.mark.parametrize("stream", [io.BytesIO, Trickle])
@pytest.mark.parametrize("last", ["", "\n", "\x1a", "\n\x1a"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_every_way_of_saving(encoding, end, last, stream):
    data = ("\n".join(LINES) + last).replace("\n", end).encode(encoding)
    assert lines(data, stream) == LINES


def test_files_joined_together():
    data = "é\n".encode() + "é\x1a\n".encode("cp1252") + "é".encode("utf-8-sig")
    assert lines(data) == ["é"] * 3


def test_two_names_on_a_line_may_differ():
    data = '[Black "Zoë"] '.encode() + '[White "“JOSÉ”"]'.encode("cp1252")
    assert lines(data) == ['[Black "Zoë"] [White "“JOSÉ”"]']


def test_short_files():
    assert lines(b"") == []
    assert lines(b"a\r\rb\r") == ["a", "", "b"]
    assert lines("ab".encode("utf-16-le")) == ["ab"]


def test_zeros_left_by_a_power_cut_are_dropped():
    assert lines(b"1.000 lift 11\n" + bytes(9001)) == ["1.000 lift 11"]


def test_a_binary_file_is_refused():
    with pytest.raises(TextError, match="not a text file"):
        lines(random.Random(1).randbytes(2000))


def test_an_endless_line_is_refused(monkeypatch):
    monkeypatch.setattr(text, "MAX_LINE_LENGTH", 100_000)
    with pytest.raises(TextError, match="a line of more than 100,000"):
        lines(b"x" * 200_000)


def test_a_file_is_read_only_as_far_as_needed():
    stream = io.BytesIO(b"line\n" * 1_000_000)
    assert next(text_lines(stream)) == "line"
    assert stream.tell() < 100_000


def test_one_line_keeps_joiners_and_drops_controls():
    assert one_line(" a\r\n\x1b[0m\u2028b\u200cc\udc80") == "a [0m b\u200cc"


def test_direction_overrides_go():
    assert one_line("An\u202en \u2067Lee\u2069") == "Ann Lee"
    assert lines("An\u202en".encode()) == ["Ann"]


@pytest.mark.parametrize(
    ("page", "name"),
    [
        ("windows-1251", "Её ход, Игрок"),
        ("CP1250", "PÓŁFINAŁ"),
        ("koi8-r", "я"),
        ("latin-1", "Zoë"),
        ("shift_jis", "山田"),
    ],
)
def test_another_code_page_is_named_and_its_use_is_told_once(page, name):
    notices = []
    data = f"a\n{name}\n{name}\n".encode(page) + name.encode()
    assert list(text_lines(io.BytesIO(data), page, notices.append)) == ["a", name, name, name]
    [notice] = notices
    assert notice.startswith("line 2 is not Unicode")
    assert "--encoding" in notice


def test_only_letters_in_a_code_page_are_in_doubt():
    assert not legacy_notice("Biały".encode())
    assert not legacy_notice("“11\u201315”".encode("cp1252"))
    assert "Bia³y" in legacy_notice("Biały".encode("cp1250"))


@pytest.mark.parametrize("page", ["klingon", "hex", "cp037", "", "\0", "\udc80"])
def test_an_unknown_code_page_is_refused(page):
    with pytest.raises(TextError, match="name a code page"):
        list(text_lines(io.BytesIO(b"a"), page))


@pytest.mark.parametrize("first", ["a", "é"])
@pytest.mark.parametrize("early", ["utf-8", "cp1252"])
@pytest.mark.parametrize("late", ["utf-8", "cp1252"])
def test_the_encoding_may_change_far_into_a_file(first, early, late):
    assert lines(f"{first}\n".encode(early) + b"a\n" * 50_000 + "Zoé".encode(late))[-1] == "Zoé"


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-be", "utf-32", "utf-32-le"])
@pytest.mark.parametrize("damage", [lambda data: data[:-1], lambda data: data + bytes(999)])
def test_a_wide_file_that_is_cut_or_padded(encoding, damage):
    assert lines(damage("\n".join(LINES).encode(encoding)))[:2] == LINES[:2]


@given(
    st.lists(st.text(st.characters(categories=["Lu", "Ll", "Nd"]), min_size=1), max_size=4),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32"]),
)
def test_any_letters_in_unicode(written, encoding):
    assert lines("\n".join(written).encode(encoding)) == written


@given(st.lists(st.text("aZ 1éÉñüß½“\u2013", min_size=1).map("{} é".format), max_size=4))
def test_any_letters_in_the_usual_page(written):
    assert lines("\n".join(written).encode("cp1252")) == written


@pytest.mark.parametrize("start", [b"", b"1.000 lift 11\n"])
def test_endless_zeros_are_refused(start):
    class Endless(io.BytesIO):
        def read1(self, size=-1):
            return self.read(size) or bytes(size)

    with pytest.raises(TextError, match="a line of more" if start else "not a text file"):
        lines(start, Endless)


def test_ascii_does_not_load_the_library():
    script = (
        "import io, sys, rules; list(rules.text_lines(io.BytesIO(b'11-15')));"
        "sys.exit('chardet' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
