"""The text of a tag: finding one, and telling its name from its value when it is damaged."""

import re

from rules.pdn.tags import KNOWN, is_known

QUOTE = '["“”„«»]'
_NAME = r'[^\[\]{}%"“”„«»]'
TAG_START = (
    rf"\[\[?+\s{{0,40}}+(?:{_NAME}{{0,100}}+{QUOTE}|\w{{1,100}}+[\s:=]++'"
    rf"|(?i:{'|'.join(KNOWN)})[\s:=]+[^\s\]])"
)
TAG = re.compile(TAG_START)
PLAIN_TAG = re.compile(r'\[\s*+(\w++)\s*+"((?:[^"\\]++|\\.)*+)"\s*+\]')
TAG_END = re.compile(rf"(?:{QUOTE}|')\s{{0,40}}\]")
OPEN_VALUE = re.compile(rf"\[[\s\[]*+({_NAME}{{0,100}}?)(?:{QUOTE}|(?<=[\s:=])')(?!\s{{0,40}}\])")
OPEN_NAME = re.compile(r"\s*+\[[\w\s:=]{0,60}")

_BRACKETED = re.compile(r"\s*+\[([^\W\d][^\[\]]{0,200})\]?\s*+")
_UNBRACKETED = re.compile(
    rf"\s*+[({{<]?([^\W\d][\w ]{{0,40}}?(?::|\s*+=|\s*+(?={QUOTE}))[^\[\]{{}}]{{1,200}}?)"
    r"([\])}>]?)\s*+"
)
_ANOTHER_TAG = r'\]\s*+\[\s*+[^\W\d]\w{3}|\[\s*+[^\W\d]\w\w++[\s:=]++"'
_ONE_TAG = re.compile(rf'\[(?!\[)((?:(?!{_ANOTHER_TAG})[^{{])*)"\]\s*+')


def without_stray_brackets(line: str) -> str:
    """A line that opens and closes as one tag is one tag, whatever brackets lie between."""
    if (tag := _ONE_TAG.fullmatch(line)) and not PLAIN_TAG.fullmatch(line.rstrip()):
        return f'[{tag[1].replace("[", "(").replace("]", ")")}"]'
    return line


def cut_tag(line: str, at: int, limit: int) -> tuple[str, str, int, bool]:
    """A tag that is not plain: its name, its value, its end, and whether the name is in doubt."""
    quoted = OPEN_VALUE.match(line, at)
    inner = quoted.end() if quoted else at + 2
    following = TAG.search(line, inner, inner + limit)
    stop = following.start() if following else len(line)
    sound = bool(quoted and re.fullmatch(r"\w+\s*", quoted[1]))
    if quoted and (end := TAG_END.search(line, inner, min(stop, inner + limit))):
        value = line[inner : end.start()].rstrip("" if sound else "\\")
        doubled = len(value) > 1 and value[0] == value[-1] == '"'  # as a spreadsheet saves it
        return _name(quoted[1]), value[1:-1] if doubled else value, end.end(), not sound
    if (bracket := line.find("]", inner, stop)) >= 0:
        stop = bracket
    after = stop + (bracket >= 0)
    if quoted and sound:  # a quote or the bracket is missing
        value = line[inner:stop].rstrip('" )}')
        more = value.count('"') == 1  # after the closing quote
        return _name(quoted[1]), value.partition('"')[0] if more else value, after, more
    return *_parted(line[at:stop].lstrip("[ ")), after, True


def as_tag(line: str, among_tags: bool, before_tag: bool) -> str:
    """A line that lacks a tag's quotes or brackets, with them; or nothing if it is no tag."""
    if match := _BRACKETED.fullmatch(line):
        name, value = _parted(match[1])
        likely = among_tags or is_known(name) or (before_tag and any(map(str.isdigit, value)))
    elif match := _UNBRACKETED.fullmatch(line):
        name, value = _parted(match[1])
        likely = (among_tags and is_known(name)) or (match[2] == "]" and bool(TAG_END.search(line)))
    else:
        return ""
    return f'[{name}: "{value}"]' if likely else ""


def _parted(text: str) -> tuple[str, str]:
    """With no quotes to tell, the name is one word, or two that are a known name together."""
    words = re.split(r"[\s:=]+|(?=\")", text.strip(), maxsplit=2)
    size = 2 if len(words) > 2 and is_known(_name(" ".join(words[:2]))) else 1
    value = text.strip()[len(words[0]) :].lstrip(" \t:=")
    value = words[2] if size == 2 else value
    doubly = value.count('"') > 1 and value[0] != '"'  # as in: Al "Doc"
    return _name(" ".join(words[:size])), value if doubly else value.strip('"“”„«»\u2018\u2019 ')


def _name(text: str) -> str:
    first, *others = re.findall(r"\w+", text) or ["Unnamed"]
    return "".join([first, *(word.capitalize() if word.islower() else word for word in others)])
