"""A font's names."""

import re
import unicodedata
import zlib
from dataclasses import dataclass

from hanmo.core.errors import HanmoError

LONGEST_FAMILY = 31  # Windows' font menus hold no more
LONGEST_NOTICE = 10_000
CHINESE = {
    "zh": 0x0804,
    "zh-TW": 0x0404,
}  # fontTools' tags, and the Windows languages they stand for


@dataclass(frozen=True, slots=True)
class Naming:
    """What the font's maker says of it. `family` may be in any script."""

    family: str
    description: str = ""
    copyright: str = ""
    licence: str = ""

    def __post_init__(self) -> None:
        if not self.family.strip() or not self.family.isprintable():
            raise HanmoError(
                f"{self.family!r} cannot be a font's name; give --name some plain text."
            )
        if len(self.family.encode("utf-16-be")) > 2 * LONGEST_FAMILY:
            raise HanmoError(
                f"The font's name, {self.family}, is over {LONGEST_FAMILY} characters; "
                "give a shorter one with --name."
            )
        for notice in (self.copyright, self.licence):
            if len(notice) > LONGEST_NOTICE or not "".join(notice.split()).isprintable():
                raise HanmoError(
                    f"A copyright or licence must be plain text of at most {LONGEST_NOTICE:,} "
                    "characters; shorten or retype it."
                )

    @property
    def english(self) -> str:
        """The family in ASCII. Where letters are lost, a checksum keeps two families apart."""
        if self.family.isascii():
            return self.family
        letters = unicodedata.normalize("NFKD", self.family).encode("ascii", "ignore").decode()
        return f"{' '.join(letters[:22].split()) or 'Hanmo'} {self._checksum}"

    @property
    def postscript(self) -> str:
        return self.postscript_in("Regular")

    def postscript_in(self, style: str) -> str:
        family, style = (re.sub(r"[^A-Za-z0-9._-]", "", text) for text in (self.english, style))
        return f"{family or 'Hanmo' + self._checksum}-{style}"

    @property
    def local(self) -> dict[str, str]:
        """The family by language, where it differs from the English."""
        return {} if self.family.isascii() else dict.fromkeys(CHINESE, self.family)

    @property
    def _checksum(self) -> str:
        return f"{zlib.crc32(self.family.encode()):08X}"
