"""What a step trains on. It depends only on the seed and the step, so a run can resume."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from hanmo.core.data import UNNAMED, Array, Squares
from hanmo.gan.settings import Settings
from hanmo.gan.skeleton import skeleton
from hanmo.script.standard import has_standard, standard
from hanmo.script.stroke_types import TYPES


@dataclass(frozen=True, slots=True)
class Side:
    """Real images, with what the methods may know of each."""

    images: Tensor
    skeletons: Tensor
    fonts: Tensor  # 0 is the source
    codes: Tensor  # which of the 32 stroke types it has; all 0 where unknown
    arrangements: Tensor  # a random one of SQ-GAN's four


@dataclass(frozen=True, slots=True)
class Batch:
    """`truth` is each source character in its target's font, and only a paired run has it."""

    source: Side
    target: Side
    truth: Side | None = None


def as_images(pixels: Array, channels: int, device: torch.device) -> Tensor:
    grey = torch.tensor(pixels, device=device)[:, None] / 127.5 - 1
    return grey.expand(-1, channels, -1, -1).contiguous()


class Batches:
    """Batches from the training images of the source and then the targets."""

    def __init__(self, fonts: Sequence[Squares], settings: Settings, device: torch.device) -> None:
        self.settings, self.device = settings, device
        self.keys = [key for font in fonts for key in font.keys]
        self.pixels = np.concatenate([font.pixels for font in fonts])
        self.fonts = np.repeat(np.arange(len(fonts)), [len(font.keys) for font in fonts])
        self.skeletons = np.zeros(self.pixels.shape, bool)
        self.thinned = np.zeros(len(self.keys), bool)
        self.rows = [np.flatnonzero(self.fonts == font) for font in range(len(fonts))]

        everything = np.arange(len(self.keys))
        self.sources, self.targets = (everything,) * 2 if settings.method == "funit" else self.rows
        if settings.paired:
            in_source = {
                self.keys[r]: r for r in self.rows[0] if not self.keys[r].startswith(UNNAMED)
            }
            self.targets = np.array(
                [row for row in everything if self.fonts[row] and self.keys[row] in in_source]
            )
            self.sources = np.array([in_source[self.keys[row]] for row in self.targets])
        self.epoch = max(len(self.sources), len(self.targets))

    def at(self, step: int, rank: int = 0) -> Batch:
        """The processes' batches are consecutive parts of one."""
        settings = self.settings
        random = np.random.default_rng([settings.seed, 0, step])
        whole = settings.batch * settings.processes
        places = self._places(range(step * whole, (step + 1) * whole)) % len(self.sources)
        targets = random.choice(self.targets, whole)
        sides = [self.sources[places], targets]
        if settings.paired:
            truths = self.targets[places]
            sides[1:] = [
                np.array([random.choice(self.rows[f]) for f in self.fonts[truths]]),
                truths,
            ]
        mine = slice(rank * settings.batch, (rank + 1) * settings.batch)
        return Batch(
            *(self._side(rows[mine], random.integers(4, size=whole)[mine]) for rows in sides)
        )

    def _places(self, draws: range) -> Array:
        """Each epoch has its own order."""
        epochs = range(draws[0] // self.epoch, draws[-1] // self.epoch + 1)
        orders = [
            np.random.default_rng([self.settings.seed, 1, epoch]).permutation(self.epoch)
            for epoch in epochs
        ]
        return np.concatenate(orders)[draws[0] % self.epoch :][: len(draws)]

    def _side(self, rows: Array, arrangements: Array) -> Side:
        images = as_images(self.pixels[rows], self.settings.channels, self.device)
        if not self.thinned[rows].all():
            self.skeletons[rows], self.thinned[rows] = skeleton(images)[:, 0].cpu().numpy(), True
        codes = np.zeros((len(rows), len(TYPES)), np.float32)
        for code, row in zip(codes, rows, strict=True):
            if has_standard(self.keys[row]):
                code[standard(self.keys[row]).types] = 1
        known = self.skeletons[rows, None].astype(np.float32), self.fonts[rows], codes, arrangements
        return Side(images, *(torch.tensor(array, device=self.device) for array in known))
