"""Read a UFO, and tell the designer's glyphs from those that hanmo generated.

A generated glyph carries a seal: fingerprints of its outline and of its other facts. They leave out
what an editor changes by merely saving, such as the order of points.
"""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from hanmo.core.errors import HanmoError

MARK = "metainfo.plist"  # every UFO holds this
SEAL = "org.hanmo.generated.1"


def is_ufo(path: Path) -> bool:
    return (path / MARK).is_file()


def fingerprint(value: object) -> str:
    return hashlib.sha256(repr(value).encode(errors="replace")).hexdigest()[:16]


def outline_print(points: Iterable[Sequence[float]], components: Sequence[object] = ()) -> str:
    return fingerprint((sorted((float(x), float(y)) for x, y in points), *components))


def facts_print(facts: object) -> str:
    colour = getattr(facts, "lib", {}).get("public.markColor", "0")
    tint = [round(float(part), 1) for part in colour.split(",")]
    marks = [getattr(facts, name, None) or None for name in ("anchors", "guidelines", "note")]
    return fingerprint(
        (float(getattr(facts, "width", 0)), getattr(facts, "unicodes", []), tint, marks)
    )


@dataclass(frozen=True, slots=True, eq=False)
class UfoGlyph:
    """`facts` are those of its GLIF file. `prints` are its fingerprints, and `seal` any it had."""

    facts: SimpleNamespace
    blank: bool
    prints: list[str]
    seal: list[str]

    @property
    def designed(self) -> bool:
        """Whether a person drew its outline, or changed it."""
        return not self.blank and self.prints[:1] != self.seal[:1]

    @property
    def kept(self) -> bool:
        """Whether replacing it would lose a person's work."""
        return not self.blank and self.prints != self.seal


class Ufo:
    def __init__(self, path: Path) -> None:
        from fontTools.ufoLib import UFOReader

        self.path, self.info = path, SimpleNamespace()
        try:
            self.reader = UFOReader(path)
            self.reader.readInfo(self.info)
            self.lib, self.glyph_set = self.reader.readLib(), self.reader.getGlyphSet()
            self.glyphs = glyphs_of(self.glyph_set)
        except Exception as error:  # fontTools has no one error for a bad file
            raise HanmoError(f"{path} is damaged or not a UFO; save it again.") from error
        self.em = round(getattr(self.info, "unitsPerEm", None) or 1000)
        self.names = {
            chr(code): name
            for name, glyph in sorted(self.glyphs.items(), key=lambda item: item[1].kept)
            for code in glyph.facts.unicodes
            if 0 <= code < 0x110000
        }


def glyphs_of(glyph_set: Any) -> dict[str, UfoGlyph]:
    from fontTools.pens.recordingPen import RecordingPointPen

    glyphs = {}
    for name in glyph_set.contents:
        facts, pen = SimpleNamespace(width=0, height=0, unicodes=[], lib={}), RecordingPointPen()
        glyph_set.readGlyph(name, facts, pen)
        points = [values[0] for step, values, _ in pen.value if step == "addPoint"]
        components = [values for step, values, _ in pen.value if step == "addComponent"]
        prints = [outline_print(points, components), facts_print(facts)]
        seal = str(facts.lib.get(SEAL, "")).split()
        glyphs[name] = UfoGlyph(facts, not (points or components), prints, seal)
    return glyphs
