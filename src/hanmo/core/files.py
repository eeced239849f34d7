"""Write outputs whole or not at all, and explain what the file system refuses."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from hanmo.core.errors import HanmoError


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


def require_writable(path: Path, folder_mark: str | None = None) -> None:
    """Fail now, rather than after the work, if `replacing(path)` would.

    An output that is itself a folder may replace only a folder that holds the file `folder_mark`.
    """
    with _writing(path):
        if not path.resolve().parent.is_dir():
            raise HanmoError(f"{path} cannot be written, as its folder does not exist; make that.")
        if path.exists():
            if not ((path / folder_mark).exists() if folder_mark else path.is_file()):
                raise HanmoError(f"{path} exists and is not that kind of output; use another name.")
            if not os.access(path, os.W_OK):
                raise HanmoError(f"{path} is read-only; use another name.")
        with _draft(path) as draft:
            draft.touch()


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a path at which to make a file or folder, and move it to `path` if all goes well."""
    with _writing(path), _draft(path) as draft:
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
    with tempfile.TemporaryDirectory(prefix=".hanmo-", dir=path.resolve().parent) as folder:
        yield Path(folder, path.name)


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise HanmoError(
            f"{path} cannot be written ({error.strerror}); choose another place."
        ) from error
