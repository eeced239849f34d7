"""Which characters a font is to hold, and how many forms of each."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path

from hanmo.api.hands import PathName
from hanmo.core.files import reading
from hanmo.samples.faces import open_face
from hanmo.samples.read import is_font
from hanmo.script.charsets import character_set, commonest, is_chinese, is_named
from hanmo.script.marks import IN_A_FONT, SPACE_WIDTHS, VERTICAL

Sets = PathName | Iterable[PathName]

MARKS = {*IN_A_FONT, *VERTICAL.values(), *SPACE_WIDTHS}
USUAL_VARIANTS = {3: 130, 2: 1500}  # for so many of the commonest characters, of both scripts


def as_sets(chars: Sets | None) -> list[PathName]:
    return [chars] if isinstance(chars, str | PathLike) else list(chars or ())


def asked_for(sets: list[PathName], marks: bool) -> set[str]:
    """A named set brings `marks`, and so does a font, which stands for its Chinese characters."""
    wanted: set[str] = set()
    for name in sets:
        whole = is_named(name) or is_font(Path(name))
        if whole and not is_named(name):
            wanted.update(filter(is_chinese, open_face(Path(name)).characters))
        else:
            with reading():
                wanted |= character_set(name)
        wanted |= MARKS if whole and marks else set()
    return wanted


def variant_counts(
    characters: Iterable[str], written: dict[str, int], asked: int | None
) -> dict[str, int]:
    """Marks have only as many forms as were written."""
    usual = {c: count for count, most in sorted(USUAL_VARIANTS.items()) for c in commonest()[:most]}
    return {
        c: (asked or usual.get(c, 1)) if is_chinese(c) else min(asked or 3, written.get(c, 1))
        for c in characters
    }
