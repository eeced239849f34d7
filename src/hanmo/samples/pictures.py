"""Characters from a folder or zip of pictures, each named for what it shows."""

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePath, PurePosixPath
from typing import Any
from zipfile import ZipInfo

from hanmo.core.archive import MOST_FILE_BYTES, MOST_FILES, Archive
from hanmo.core.data import Skipped
from hanmo.core.errors import HanmoError
from hanmo.core.progress import Progress
from hanmo.core.workers import spread
from hanmo.samples.cutout import Cutout, cut_out
from hanmo.samples.images import SUFFIXES, decode
from hanmo.samples.names import is_litter, label

UTF8_NAME = 0x800  # a zip member's flag


@dataclass(frozen=True, slots=True)
class File:
    name: PurePath
    source: str
    size: int
    location: Any  # what the source's `fetch` needs in order to read it


def read_folder(folder: Path, progress: Progress) -> list[Cutout | Skipped]:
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
    return read_files(paths, progress)


def read_files(paths: Sequence[Path], progress: Progress) -> list[Cutout | Skipped]:
    files = [File(p.absolute(), str(p), p.lstat().st_size, p) for p in paths]
    return _read(files, _contents, progress)


def read_zip(path: Path, progress: Progress) -> list[Cutout | Skipped]:
    with Archive(path) as archive:
        files = [
            File(name, str(path / name), member.file_size, member)
            for name, member in zip(_names(archive), archive.members, strict=True)
            if not any(map(is_litter, name.parts))
        ]
        return _read(files, archive.read, progress)


def _read(
    files: Sequence[File], fetch: Callable[[Any], bytes], progress: Progress
) -> list[Cutout | Skipped]:
    skipped, pictures = [], []
    for file in sorted(files, key=lambda file: (len(file.name.stem), file.name.as_posix())):
        character = label(file.name)
        if file.name.suffix.lower() not in SUFFIXES:
            if character:
                skipped.append(Skipped(file.source, "is not a PNG, JPEG, WebP or TIFF picture"))
        elif character:
            pictures.append((character, file))
        else:
            skipped.append(
                Skipped(file.source, "is not named for one Chinese character, as 永.png is")
            )
    seconds = 0.004 + sum(file.size for _, file in pictures) / max(len(pictures), 1) / 8e6
    work = partial(_cut_out, fetch, len(pictures))
    return [*spread(work, pictures, "Reading", progress, seconds), *skipped]


def _cut_out(
    fetch: Callable[[Any], bytes], among: int, picture: tuple[str, File]
) -> Cutout | Skipped:
    character, file = picture
    return cut_out(character, *decode(fetch(file.location), file.source), file.source, among)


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
