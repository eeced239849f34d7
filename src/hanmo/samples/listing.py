"""The files in a folder or zip, without the litter."""

import hashlib
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePath, PurePosixPath
from typing import Any
from zipfile import ZipInfo

from hanmo.core.archive import MOST_FILE_BYTES, MOST_FILES, Archive
from hanmo.core.errors import HanmoError
from hanmo.samples.names import is_litter

UTF8_NAME = 0x800  # a zip member's flag


@dataclass(frozen=True, slots=True)
class File:
    name: PurePath
    source: str
    size: int
    location: Any  # what the listing's `fetch` needs in order to read it


@dataclass(frozen=True)
class Listing:
    files: Sequence[File]
    fetch: Callable[[Any], bytes]

    def text_beside(self, file: File) -> File | None:
        """The text file of the same name: photo.txt, or photo.jpg.txt, for photo.jpg."""
        stems = (file.name.with_suffix(""), file.name, file.name.with_suffix(".txt"))
        return next(filter(None, map(self._texts.get, stems)), None)

    @cached_property
    def _texts(self) -> dict[PurePath, File]:
        return {f.name.with_suffix(""): f for f in self.files if f.name.suffix.lower() == ".txt"}


@contextmanager
def listed(path: Path) -> Iterator[Listing]:
    """The files of a folder or zip. Any other file is a list of one."""
    if path.is_dir():
        yield list_files(_walk(path))
    elif path.suffix.lower() == ".zip":
        with Archive(path) as archive:
            files = [
                File(name, str(path / name), member.file_size, member)
                for name, member in zip(_names(archive), archive.members, strict=True)
                if not any(map(is_litter, name.parts))
            ]
            yield Listing(_in_order(files), archive.read)
    else:
        yield list_files([path])


def list_files(paths: Sequence[Path]) -> Listing:
    files = [File(path.absolute(), str(path), path.lstat().st_size, path) for path in paths]
    return Listing(_in_order(files), _contents)


def with_texts(paths: Sequence[Path]) -> list[Path]:
    """These files, and any text files beside them."""
    folders = dict.fromkeys(path.parent for path in paths)
    return [*paths, *(text for folder in folders for text in folder.glob("*.[tT][xX][tT]"))]


def fingerprint(path: Path) -> str:
    """A checksum of a file or folder that survives moving or renaming it."""
    digest = hashlib.sha256()
    for file in sorted(_walk(path)) if path.is_dir() else [path]:
        if file.is_file():
            with file.open("rb") as contents:
                digest.update(hashlib.file_digest(contents, "sha256").digest())
            digest.update(os.fsencode(file.relative_to(path).as_posix()))
    return digest.hexdigest()


def _in_order(files: Sequence[File]) -> list[File]:
    return sorted(files, key=lambda file: (len(file.name.stem), file.name.as_posix()))


def _walk(folder: Path) -> list[Path]:
    paths: list[Path] = []
    visited = set()  # links to folders are followed, but not in circles
    for parent, folders, names in os.walk(folder, onerror=_raise, followlinks=True):
        visited.add(Path(parent).resolve())
        folders[:] = sorted(
            n for n in folders if not is_litter(n) and Path(parent, n).resolve() not in visited
        )
        paths += [Path(parent, name) for name in names if not is_litter(name)]
        if len(paths) > MOST_FILES:
            raise HanmoError(f"{folder} holds over {MOST_FILES:,} files; give just the samples.")
    return paths


def _contents(path: Path) -> bytes:
    if not path.is_file():
        raise HanmoError(f"{path} is a broken link or not a plain file; replace or delete it.")
    if path.stat().st_size > MOST_FILE_BYTES:
        raise HanmoError(f"{path} is over the limit of {MOST_FILE_BYTES >> 20} MB; shrink it.")
    return path.read_bytes()


def _names(archive: Archive) -> Iterator[PurePosixPath]:
    """Names are our labels, and zips leave them unmarked: UTF-8 from macOS, GBK from Windows."""

    def decoded(member: ZipInfo, encoding: str) -> str:
        name = member.orig_filename
        if member.flag_bits & UTF8_NAME:
            return name
        return name.encode("cp437").decode(encoding, "replace")

    readings = ([decoded(m, code) for m in archive.members] for code in ("utf-8", "gb18030"))
    for name in min(readings, key=lambda names: "".join(names).count("\ufffd")):
        yield PurePosixPath(name.replace("\\", "/").lstrip("/"))


def _raise(error: OSError) -> None:
    raise error
