"""Sets of characters."""

import unicodedata
from functools import cache
from os import PathLike
from pathlib import Path

from hanmo.core.errors import HanmoError

SPACES = " \u3000"
MOST_TEXT_BYTES = 256 * 2**20


def is_chinese(character: str) -> bool:
    """Whether this is a hanzi or a radical. Planes 2 and 3 hold nothing else."""
    name = unicodedata.name(character, "")
    return "\U00020000" <= character <= "\U0003fffd" or name.startswith(
        ("CJK UNIFIED", "CJK COMPATIBILITY IDEOGRAPH", "CJK RADICAL", "IDEOGRAPHIC NUMBER ZERO")
    )


def _decode(encoding: str, first: int, last: int) -> str:
    codes = (code.to_bytes(2) for code in range(first, last + 1) if code % 256 >= 0x40)
    decoded = (code.decode(encoding, "ignore") for code in codes)
    return "".join(text for text in decoded if len(text) == 1 and is_chinese(text))


@cache
def gb2312() -> str:
    """The 6,763 simplified characters of GB 2312, the 3,755 commonest first."""
    return _decode("gb2312", 0xB0A1, 0xF7FE)


@cache
def big5() -> str:
    """The traditional characters of Big5, the 5,401 commonest first."""
    return _decode("big5", 0xA440, 0xC67E) + _decode("big5", 0xC940, 0xF9D5)


def character_set(name: str | PathLike[str]) -> set[str]:
    """The set of this name, or the visible characters of a text file."""
    if isinstance(name, str) and name.lower() == "gb2312":
        return set(gb2312() + SPACES)
    path = Path(name)
    if not path.exists():
        raise HanmoError(
            f"{name} is neither a character set nor a file; give gb2312 or a text file."
        )
    if path.stat().st_size > MOST_TEXT_BYTES:
        raise HanmoError(f"{path} is over the limit of {MOST_TEXT_BYTES >> 20} MB; use less text.")
    try:
        found = set(path.read_text("utf-8-sig"))
    except UnicodeDecodeError as error:
        raise HanmoError(f"{path} is not UTF-8 text; save it again as UTF-8.") from error
    if not any(map(is_chinese, found)):
        raise HanmoError(f"{path} holds no Chinese characters; list some, and save it as UTF-8.")
    return {c for c in found if is_chinese(c) or unicodedata.category(c)[0] not in "CZ"}
