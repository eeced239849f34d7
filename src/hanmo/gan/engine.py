"""A generator's pictures as a font's glyphs."""

from collections.abc import Sequence

from hanmo.core.data import Array, Glyph
from hanmo.ink.squares import in_em
from hanmo.ink.trace import trace


class Traced:
    """An `Engine` with one form of each character that was drawn."""

    def __init__(self, characters: Sequence[str], pixels: Array) -> None:
        self.pictures = dict(zip(characters, pixels, strict=True))

    def can_write(self, character: str) -> bool:
        return character in self.pictures

    def write(self, character: str, variant: int = 0, seed: int = 0) -> Glyph:
        return Glyph(character, variant, trace(in_em(self.pictures[character])))
