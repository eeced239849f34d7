"""What any hand can be made to write, whether or not its samples show it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from hanmo.script.charsets import is_chinese
from hanmo.script.lettering import is_designed
from hanmo.script.standard import Standard, has_standard, rare_forms, standard


@dataclass(frozen=True, slots=True)
class Repertoire:
    """Forms in `reference` stand before the bundled ones."""

    reference: Mapping[str, Standard] = field(default_factory=dict)

    def form(self, character: str) -> Standard | None:
        if character in self.reference:
            return self.reference[character]
        if has_standard(character):
            return standard(character)
        return rare_forms()[character] if self.is_rare(character) else None

    def is_rare(self, character: str) -> bool:
        return not self._is_usual(character) and is_chinese(character) and character in rare_forms()

    def has(self, character: str) -> bool:
        return self._is_usual(character) or self.is_rare(character)

    def _is_usual(self, character: str) -> bool:
        """Whether it can be written without loading the rare forms."""
        return character in self.reference or has_standard(character) or is_designed(character)
