"""Write outputs whole or not at all, and explain what the file system refuses."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from hanmo.core.errors import HanmoError

MOST_TEXT_BYTES = 256 * 2**20
DRAFT_PREFIX = ".hanmo-"


@contextmanager
def reading() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.filename is None:
            raise
        raise HanmoError(
            f"{error.filename} cannot be read ({error.strerror}); check its name and permissions."
        ) from error


def read_text(path: Path) -> str:
    if path.stat().st_size > MOST_TEXT_BYTES:
        raise HanmoError(f"{path} is over the limit of {MOST_TEXT_BYTES >> 20} MB; use less text.")
    return as_text(path.read_bytes(), str(path))


def as_text(data: bytes, source: str) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise HanmoError(f"{source} is not UTF-8 text; save it again as UTF-8.") from error


def require_writable(path: Path, folder_mark: str | None = None) -> None:
    """Fail now, rather than after the work, if `replacing(path)` would.

    An output that is itself a folder may replace only a folder that holds the file `folder_mark`.
    """
    with writing(path):
        if not path.resolve().parent.is_dir():
            raise HanmoError(f"{path} cannot be written, as its folder does not exist; make that.")
        if path.exists():
            if not ((path / folder_mark).exists() if folder_mark else path.is_file()):
                raise HanmoError(f"{path} exists and is not that kind of output; use another name.")
            if not os.access(path, os.W_OK):
                raise HanmoError(f"{path} is read-only; use another name.")
        with _draft(path) as draft:
            draft.touch()


def require_new_folder(path: Path) -> None:
    """As `require_writable`, for a folder that may replace only an empty one."""
    with writing(path):
        if path.is_dir() and not any(path.iterdir()):
            return
        if path.exists():
            raise HanmoError(f"{path} exists already and would be lost; use another name.")
    require_writable(path)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a path at which to make a file or folder, and move it to `path` if all goes well."""
    with writing(path), _draft(path) as draft:
        yield draft
        target, old = path.resolve(), draft.parent / "old"
        if draft.is_file():
            with draft.open("rb+") as file:
                os.fsync(file.fileno())
        elif target.is_dir():  # no system renames one full folder over another
            target.rename(old)
        try:
            draft.replace(target)
        finally:
            if old.exists() and not target.exists():
                old.rename(target)


@contextmanager
def _draft(path: Path) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix=DRAFT_PREFIX, dir=path.resolve().parent) as folder:
        yield Path(folder, path.name)


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise HanmoError(
            f"{path} cannot be written ({error.strerror}); choose another place."
        ) from error
