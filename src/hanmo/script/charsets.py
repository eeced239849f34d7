"""Sets of characters."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Collection, Iterable
from functools import cache
from importlib.resources import files
from os import PathLike
from pathlib import Path

from hanmo.core.errors import HanmoError
from hanmo.core.files import read_text

SPACES = " \u3000"
HANZI = "\u3400-\u4dbf\u4e00-\u9fff\U00020000-\U0003fffd"  # the unified ones, for a pattern
STRAY_SHARE = 0.02  # fewer traditional forms than this among the samples are taken for slips


def is_chinese(character: str) -> bool:
    """Whether this is a hanzi or a radical. Planes 2 and 3 hold nothing else."""
    if 0x4E00 <= ord(character) <= 0x9FFF:
        return True
    name = unicodedata.name(character, "")
    return "\U00020000" <= character <= "\U0003fffd" or name.startswith(
        ("CJK UNIFIED", "CJK COMPATIBILITY IDEOGRAPH", "CJK RADICAL", "IDEOGRAPHIC NUMBER ZERO")
    )


def is_visible(character: str) -> bool:
    return is_chinese(character) or unicodedata.category(character)[0] not in "CZ"


def _decode(encoding: str, first: int, last: int, keep: Callable[[str], bool] = is_chinese) -> str:
    codes = (code.to_bytes(2) for code in range(first, last + 1) if code % 256 >= 0x40)
    decoded = (code.decode(encoding, "ignore") for code in codes)
    return "".join(text for text in decoded if len(text) == 1 and keep(text))


@cache
def gb2312() -> str:
    """The 6,763 simplified characters of GB 2312, the 3,755 commonest first."""
    return _decode("gb2312", 0xB0A1, 0xF7FE)


@cache
def big5() -> str:
    """The traditional characters of Big5, the 5,401 commonest first."""
    return _decode("big5", 0xA440, 0xC67E) + _decode("big5", 0xC940, 0xF9D5)


@cache
def hangul() -> str:
    """The 2,350 Korean syllables of KS X 1001."""
    return _decode("euc_kr", 0xB0A1, 0xC8FE, lambda text: "가" <= text <= "힣")


@cache
def gbk() -> str:
    """The 20,924 characters of GBK, simplified and traditional."""
    return _decode("gbk", 0x8140, 0xFEFE)


@cache
def tgh() -> str:
    """The 8,105 characters of the Table of General Standard Chinese Characters, in its order."""
    return _listed("tgh.txt")


@cache
def commonest() -> str:
    """The 3,799 commonest characters of both scripts, by how often they are used."""
    return _listed("commonest.txt")


def _listed(name: str) -> str:
    return "".join((files(__package__) / "data" / name).read_text("utf-8").split())


def scripts_of(characters: Iterable[str]) -> tuple[int, int]:
    """How many are only simplified, and how many only traditional."""
    standard = set(tgh())
    chinese = [character for character in set("".join(characters)) if is_chinese(character)]
    scripts = Counter(
        (c in standard or bool(c.encode("gb2312", "ignore")), bool(c.encode("big5", "ignore")))
        for c in chinese
    )
    return scripts[True, False], scripts[False, True]


def usual_set(written: Collection[str]) -> set[str]:
    """What a font holds unless told: enough for any ordinary text in the writer's script."""
    traditional = scripts_of(written)[1] > STRAY_SHARE * len(written)
    return {*gb2312(), *tgh(), *big5() * traditional, *written, *SPACES}


NAMED = {"gb2312": gb2312, "tgh": tgh, "big5": big5, "gbk": gbk, "hangul": hangul}


def is_named(name: str | PathLike[str]) -> bool:
    return isinstance(name, str) and name.lower() in NAMED


def character_set(name: str | PathLike[str]) -> set[str]:
    """The set of this name, or the visible characters of a text file."""
    if is_named(name):
        return set(NAMED[str(name).lower()]() + SPACES)
    path = Path(name)
    if not path.exists():
        raise HanmoError(
            f"{name} is neither a character set nor a file; give {', '.join(NAMED)} or a text file."
        )
    found = set(filter(is_visible, unicodedata.normalize("NFC", read_text(path))))
    if not found:
        raise HanmoError(f"{path} holds no characters; list some, and save it as UTF-8.")
    return found
