"""Punctuation, digits and Latin letters."""

import string
import unicodedata

PUNCTUATION = "，。、；：？！“”‘’（）《》—…·"
DIGITS = string.digits
LATIN = string.ascii_uppercase + string.ascii_lowercase

LOW, HIGH = "，。、．,._", "“”‘’\"'`^"
OPENING, CLOSING = "“‘（《〈「『【〔", "，。、．；：？！”’）》〉」』】〕"
_ALIKE = (
    "，,、'’",
    "。.oO0°〇",
    "、,\\丶`",
    "一—-_－",
    '“”"',
    "‘’'",
    "….·",
    "1lI|丨",
    "0Oo〇",
    "《<«",
    "》>»",
)


def look_alikes(character: str) -> str:
    """The character, and those that differ from it only in size or place."""
    plain = unicodedata.normalize("NFKC", character)[0]
    cases = plain.swapcase() * (plain.lower() in "cosuvwxzpk")
    return character + plain + cases + "".join(group for group in _ALIKE if character in group)


def is_narrow(mark: str) -> bool:
    """Whether it belongs to Latin text, rather than filling a square."""
    return mark.isascii() or unicodedata.name(mark, "").startswith("LATIN")


def usual_drop(mark: str) -> float:
    """How far below the middle of a row a mark usually sits, in ems."""
    return 0.28 * ((mark in LOW) - (mark in HIGH))


def usual_across(mark: str) -> float:
    """Where a full-width mark's centre goes in its square: close to the text that it belongs to."""
    return 0.5 + 0.24 * ((mark in OPENING) - (mark in CLOSING))
