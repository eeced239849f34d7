"""Read zip files that anyone may have made."""

import zlib
from pathlib import Path
from typing import Self
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from hanmo.core.errors import HanmoError

MOST_FILES = 100_000
MOST_FILE_BYTES = 512 * 2**20
MOST_BYTES = 8 * 2**30
MOST_EXPANSION, HARMLESS_BYTES = 200, 256 * 2**20  # a zip may grow this much, or to this size

_DAMAGE = (BadZipFile, EOFError, NotImplementedError, OSError, ValueError, zlib.error)


class Archive:
    """A zip that is refused on opening if unpacking it would pass the limits above."""

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            self._zip = ZipFile(path)
        except _DAMAGE as error:
            raise self.damaged() from error
        self.members = [member for member in self._zip.infolist() if not member.is_dir()]
        if problem := self._problem():
            self._zip.close()
            raise HanmoError(f"{path} {problem}.")

    def __reduce__(self) -> tuple[type[Self], tuple[Path]]:
        """A worker opens its own copy."""
        return type(self), (self.path,)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._zip.close()

    def read(self, member: ZipInfo | str) -> bytes:
        try:
            info = self._zip.getinfo(member) if isinstance(member, str) else member
            with self._zip.open(info) as file:
                return file.read(
                    info.file_size + 1
                )  # unbounded, it would inflate past a false size
        except (*_DAMAGE, KeyError, RuntimeError) as error:
            raise self.damaged() from error

    def damaged(self) -> HanmoError:
        return HanmoError(f"{self.path} is damaged or incomplete; copy it or make it again.")

    def _problem(self) -> str | None:
        sizes = [member.file_size for member in self.members]
        allowed = min(MOST_BYTES, max(HARMLESS_BYTES, MOST_EXPANSION * self.path.stat().st_size))
        if len(sizes) > MOST_FILES:
            return f"holds {len(sizes):,} files, over the limit of {MOST_FILES:,}; use fewer"
        if sum(sizes) > allowed or max(sizes, default=0) > MOST_FILE_BYTES:
            return (
                f"would unpack to {sum(sizes) / 2**20:,.0f} MB, like a zip bomb; "
                "if you trust it, unpack it and give the folder"
            )
        if any(member.flag_bits & 1 for member in self.members):
            return "needs a password; unpack it and give the folder"
        if any(member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in self.members):
            return "uses an unusual kind of compression; unpack it and give the folder"
        return None
