"""Write beside a font's own glyphs, at their size and on their baseline."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from hanmo.core.data import Array, Glyph
from hanmo.hand.writer import Writer
from hanmo.ink.trace import bounds
from hanmo.script.marks import FOOT, is_narrow


class Matched:
    """An `Engine`, from a writer who learned a font, and the boxes of that font's own glyphs."""

    def __init__(self, writer: Writer, boxes: Mapping[str, Array]) -> None:
        shared = [character for character in boxes if character in writer.written]
        theirs = np.array([boxes[character] for character in shared])
        ours = np.array([bounds(writer.as_written(writer.written[c][0]).outline) for c in shared])
        real, learned = (np.ptp(box, axis=1).max(1) for box in (theirs, ours))
        self.writer, self.zoom = writer, float(np.median(real / learned))
        self.shift = np.median(theirs.mean(1) - self.zoom * ours.mean(1), 0)

    def can_write(self, character: str) -> bool:
        return self.writer.can_write(character)

    def write(self, character: str, variant: int = 0, seed: int = 0) -> Glyph:
        glyph = self.writer.write(character, variant, seed)
        if not is_narrow(character):
            return glyph.scaled(self.zoom, self.shift)
        glyph = glyph.scaled(self.zoom, (0, FOOT * (1 - self.zoom)))
        return replace(glyph, advance=self.zoom * glyph.advance)
