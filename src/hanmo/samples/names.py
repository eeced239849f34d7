"""What a file's name says about it."""

import re
import sys
import unicodedata
from collections.abc import Callable
from pathlib import PurePath

from hanmo.core.data import UNNAMED
from hanmo.script.charsets import is_chinese, is_visible

REPORTS = "report"  # the folder within `hanmo read`'s that holds no samples

# Repeats are marked by people (永-2), Windows (永 (2), 永 - 副本) and macOS (永 copy 2, 永的副本).
_REPEAT = r"(?:[\s\-_.]*(?:\(\d+\)|\d+|copy|的?副本|拷贝|拷貝|複製)\s*)*+"
_NAME = re.compile(
    rf"\s*(?:(?:u\+|uni|u)(?P<code>[0-9a-f]{{4,5}})(?!\d)|(?P<character>.)[\ufe00-\ufe0f]?)!?{_REPEAT}!?\s*",
    re.IGNORECASE,
)
_SYSTEM_NAMES = {"__macosx", "thumbs.db", "desktop.ini", "icon\r", "$recycle.bin", "@eadir"}


def is_litter(name: str) -> bool:
    """Whether a file or folder was left by a system or by hanmo, rather than by the person."""
    return name.startswith(".") or name.lower() in {*_SYSTEM_NAMES, REPORTS}


def label(path: PurePath, accept: Callable[[str], bool] = is_chinese) -> str | None:
    """The character that a picture is named for, by its own name or else its folder's."""
    stem = re.sub(r"\.(png|jpe?g|webp|tiff?)$", "", path.stem, flags=re.IGNORECASE)  # 永.png.png
    found = filter(None, map(_character, (stem, path.parent.name)))
    return next(filter(accept, found), None)


def mark(path: PurePath) -> str | None:
    """The punctuation mark, digit or letter that one of hanmo's own pictures is named for."""
    match = _NAME.fullmatch(path.stem)
    found = match and (match["character"] or _character(path.stem))
    return found if found and is_visible(found) else None


def is_confirmed(path: PurePath) -> bool:
    """Whether the person insists on the label, as by 永!.png."""
    return "!" in unicodedata.normalize("NFKC", path.stem[1:])


def key(path: PurePath) -> str:
    """As in `Squares`: a character of any script, or else the file's name."""
    return label(path, is_visible) or UNNAMED + path.stem


def file_stem(key: str) -> str:
    """A name for a picture, safe on every system, that gives its key back where it can."""
    if len(key) > 1:
        return re.sub(r'[\0-\x1f/\\:*?"<>|]', lambda m: f"%{ord(m[0]):02X}", key.partition(":")[2])
    return (
        key if key.isalpha() and _character(key) == key == key.swapcase() else f"U+{ord(key):04X}"
    )


def _character(name: str) -> str | None:
    match = _NAME.fullmatch(unicodedata.normalize("NFKC", name))
    if not match:
        return None
    if match["code"]:
        return chr(min(int(match["code"], 16), sys.maxunicode))
    return None if match["character"].isascii() else match["character"]  # 10.png shows no 1
