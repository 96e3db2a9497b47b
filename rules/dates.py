"""The day of a game, however its tags write it."""

import re
from collections.abc import Mapping
from datetime import date
from functools import lru_cache

from rules.words import MONTHS, TAG_NAMES, folded, words_in

_YEAR_FIRST = re.compile(
    r"([0-9]{4})(?:[-./ 年]{1,3}([0-9]{1,2})(?:[-./ 月]{1,3}([0-9]{1,2}))?)?(?![0-9])"
)
_COMPACT = re.compile(r"\b([12][0-9]{3})([01][0-9])([0-3][0-9])(?![0-9])")
_YEAR = re.compile(r"(?<![0-9])[12][0-9]{3}(?![0-9])")
_TIME = re.compile(r"(?<![0-9:])[0-9]{1,2}:[0-9]{2}(?::[0-9]{2})?(?![0-9:])")
_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii")
_ROMAN_MONTH = re.compile(r"[0-9]\W{1,3}([ivx]{1,4})\W{1,3}[0-9]{4}")


def date_of(tags: Mapping[str, str]) -> tuple[str, str]:
    """`2024-03-25`, `2024-03`, `2024` or nothing, as far as it is certain; and any doubt."""
    text = tags.get("Date") or next(
        (value for name, value in tags.items() if TAG_NAMES.get(folded(name)) == "Date"), ""
    )
    known, doubt = _read(text[:100])
    if len(known) < len("2024-03-25") and "UTCDate" in tags:
        other, _ = _read(tags["UTCDate"][:100])
        if other.startswith(known) and other != known:
            return other, ""
    return known, doubt


@lru_cache(maxsize=1024)
def _read(given: str) -> tuple[str, str]:
    text = _COMPACT.sub(r"\1-\2-\3", _TIME.sub(" ", folded(given))).strip()
    year, months = _YEAR.search(text), _months(text)
    readings: set[tuple[int, ...]] = set()
    if not months and (match := _YEAR_FIRST.match(text)):
        known = _year_first(match)
        if not match[3] or int(match[2]) <= 12:
            return known, ""
    elif year:
        known = year[0]
        numbers = re.findall(r"[0-9]+|\?+", text[: year.start()] or text[year.end() :])
        parts = [int(number) if number.isdigit() else 0 for number in numbers]
        if not months and not any(parts):
            return known, ""
        readings = {each for each in _orders(months, parts) if _is_day(int(known), *each)}
    elif any(map(str.isdigit, text)):
        known = ""
    else:
        return "", ""
    if len(readings) == 1:
        return "-".join([known, *(f"{part:02}" for part in readings.pop() if part)]), ""
    why = "may have the day or the month first" if readings else "cannot be read in full"
    taken = "only the year is taken" if known else "the game has no date"
    return known, f"the date {given[:40]!r} {why}, so {taken}; write it like 2024.03.25"


def _year_first(match: re.Match[str]) -> str:
    parts = [match[1]]
    for part, most in ((match[2], 12), (match[3], 31)):
        if not part or not 1 <= int(part) <= most:
            break
        parts.append(part.zfill(2))
    return "-".join(parts)


def _months(text: str) -> set[int]:
    if (roman := _ROMAN_MONTH.search(text)) and roman[1] in _ROMAN:
        return {_ROMAN.index(roman[1]) + 1}
    months = set()
    for word in (word for word in words_in(text) if len(word) >= 3):
        begun = {month for name, month in MONTHS.items() if name.startswith(word)}
        months |= {MONTHS[word]} if word in MONTHS else begun
    return months


def _orders(months: set[int], numbers: list[int]) -> list[tuple[int, int]]:
    """Each month and day that could be meant. A day that is not known is 0."""
    if months:
        return [(min(months), numbers[0] if numbers else 0)] if len(months) == 1 else []
    if len(numbers) == 1 or numbers[:-1] == [0]:
        return [(numbers[-1], 0)]
    if len(numbers) == 2 and all(numbers):
        return [(numbers[0], numbers[1]), (numbers[1], numbers[0])]
    return []


def _is_day(year: int, month: int, day: int) -> bool:
    try:
        return bool(date(year, month, day or 1))
    except (ValueError, OverflowError):
        return False
