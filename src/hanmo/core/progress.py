from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeAlias

Progress: TypeAlias = Callable[[str, int, int], None]
"""Told the name of a stage, how many of its items are done, and how many there are."""


def silent(stage: str, done: int, total: int) -> None:
    """Show no progress."""


@contextmanager
def one_step(stage: str, progress: Progress) -> Iterator[None]:
    """Show a stage that cannot be counted."""
    progress(stage, 0, 1)
    yield
    progress(stage, 1, 1)
