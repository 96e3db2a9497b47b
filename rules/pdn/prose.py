"""Telling words from moves, where a file has both outside its comments."""

import re

from rules.pdn.scanner import Token, shows_play
from rules.pdn.tag_text import TAG
from rules.text import one_line

_PUNCTUATION = " .,;:…-\u2013\u2014|]"
_WORD = re.compile(r"[^\W\d_]{3}|^\s*(?:#|//|[-=_~*]{3})")
_MISTYPED = re.compile(r"[0-9lIO]{0,3}(?:[^0-9lIO/][0-9lIO]{0,3})+")


def is_heading(text: str) -> bool:
    if text[0] in "{/" or TAG.match(text) or shows_play(text):
        return False
    return text[0].isalpha() or bool(_WORD.search(text.partition("{")[0]))


def says_something(text: str) -> bool:
    return bool(text.strip(_PUNCTUATION))


def is_phrase(text: str) -> bool:
    """As `forfeit` and `White to play and win in 3` are, and `2,5` and `B[pd]` are not."""
    return bool(_WORD.search(text))


def is_mistyped(token: Token, words: list[Token]) -> bool:
    """A mistyped move must not pass as words, which would silently shorten the game."""
    kind, text, line = token
    if not words or words[-1][2] != line:
        return True
    return kind == "digits" and bool(_MISTYPED.fullmatch(text.strip()) and text[-1].isdigit())


def joined(words: list[Token]) -> str:
    pieces, last = [], words[0][2]
    for _, text, line in words:
        pieces.append(text if line == last else f" {text}")
        last = line
    return one_line("".join(pieces))
