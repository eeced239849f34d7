"""What a file's name says about it."""

import re
import sys
import unicodedata
from pathlib import PurePath

from hanmo.script.charsets import is_chinese

# Repeats are marked by people (永-2), Windows (永 (2), 永 - 副本) and macOS (永 copy 2, 永的副本).
_REPEAT = r"(?:[\s\-_.]*(?:\(\d+\)|\d+|copy|的?副本|拷贝|拷貝|複製)\s*)*+"
_NAME = re.compile(
    rf"\s*(?:(?:u\+|uni|u)(?P<code>[0-9a-f]{{4,5}})(?!\d)|(?P<character>.)[\ufe00-\ufe0f]?){_REPEAT}\s*",
    re.IGNORECASE,
)
_SYSTEM_NAMES = {"__macosx", "thumbs.db", "desktop.ini", "icon\r", "$recycle.bin", "@eadir"}


def is_litter(name: str) -> bool:
    """Whether a file or folder was left by a system or by hanmo, rather than by the person."""
    return name.startswith(".") or name.lower() in {*_SYSTEM_NAMES, "report"}


def label(path: PurePath) -> str | None:
    """The Chinese character that a picture is named for, by its own name or else its folder's."""
    stem = re.sub(r"\.(png|jpe?g|webp|tiff?)$", "", path.stem, flags=re.IGNORECASE)  # 永.png.png
    return _character(stem) or _character(path.parent.name)


def _character(name: str) -> str | None:
    match = _NAME.fullmatch(unicodedata.normalize("NFKC", name))
    if not match:
        return None
    character = match["character"] or chr(min(int(match["code"], 16), sys.maxunicode))
    return character if is_chinese(character) else None
