"""Write in a font's own glyphs, with another engine behind them."""

from dataclasses import dataclass

from hanmo.core.data import Engine, Glyph
from hanmo.hand.manner import Manner
from hanmo.script.charsets import is_chinese


@dataclass(frozen=True, slots=True)
class Borrowed:
    """An `Engine`. `behind` writes what the font lacks, and its characters' later variants."""

    font: Engine
    behind: Engine | None
    manner: Manner

    def can_write(self, character: str) -> bool:
        return self.font.can_write(character) or bool(
            self.behind and self.behind.can_write(character)
        )

    def write(self, character: str, variant: int = 0, seed: int = 0) -> Glyph:
        own = self.font.can_write(character) and not (variant and is_chinese(character))
        if not own and self.behind and self.behind.can_write(character):
            return self.behind.write(character, variant, seed)
        return self.manner.apply(self.font.write(character), None)
