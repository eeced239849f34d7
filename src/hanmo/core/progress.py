from collections.abc import Callable
from typing import TypeAlias

Progress: TypeAlias = Callable[[str, int, int], None]
"""Told the name of a stage, how many of its items are done, and how many there are."""


def silent(stage: str, done: int, total: int) -> None:
    """Show no progress."""
