"""What an engine works out from a hand's samples, kept so that it can be saved with them."""

from collections.abc import Callable, Mapping, Sequence
from itertools import count, takewhile

import numpy as np
from numpy.typing import ArrayLike

from hanmo.core.data import Array


class Notes:
    def __init__(self, kept: Mapping[str, Array] | None = None) -> None:
        self.kept = dict(kept or {})

    def recall(self, topic: str, work: Callable[[], Sequence[ArrayLike]]) -> list[Array]:
        """The arrays that `work` returns, which is called only if they are not here."""
        if f"{topic}.0" not in self.kept:
            self.kept |= {f"{topic}.{n}": np.ascontiguousarray(a) for n, a in enumerate(work())}
        names = takewhile(self.kept.__contains__, (f"{topic}.{n}" for n in count()))
        return [self.kept[name] for name in names]
