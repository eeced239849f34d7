"""The second tasks that StrokeGAN, SQ-GAN and SkeGAN set their discriminators.

A discriminator learns its task on real images. A generator pays it on fakes, against what is known
of the source images that they were made from.
"""

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, max_pool2d

from hanmo.gan.batches import Side
from hanmo.gan.methods.method import Losses, squares
from hanmo.gan.settings import Settings
from hanmo.script.stroke_types import TYPES

STROKE_WEIGHT = SKELETON_WEIGHT = 0.18


class Task(nn.Module):
    """No task, as in CycleGAN. `features` are what `critic` made of `images`."""

    def __init__(self, settings: Settings) -> None:
        super().__init__()

    def forward(
        self, critic: nn.Module, images: Tensor, features: list[Tensor], known: Side
    ) -> Losses:
        return {}


class StrokeTask(Task):
    """Say which of the 32 stroke types a character has."""

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self.head = nn.Conv2d(8 * settings.width, len(TYPES), settings.size // 8 + 1, padding=1)

    def forward(
        self, critic: nn.Module, images: Tensor, features: list[Tensor], known: Side
    ) -> Losses:
        errors = (self.head(features[3]).flatten(1).float() - known.codes).square().mean(1)
        coded = known.codes.amax(1)  # a character without stroke data says nothing
        return {"strokes": STROKE_WEIGHT * (errors * coded).sum() / coded.sum().clamp(min=1)}


class SquareTask(Task):
    """Say how a character's four quarters were rearranged."""

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self.head = nn.Linear(8 * settings.width, 4)

    def forward(
        self, critic: nn.Module, images: Tensor, features: list[Tensor], known: Side
    ) -> Losses:
        pooled = critic(rearranged(images, known.arrangements))[3].mean((2, 3))
        return {"quarters": cross_entropy(self.head(pooled).float(), known.arrangements)}


class SkeletonTask(Task):
    """Draw a character's skeleton, at an eighth of its size."""

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self.head = nn.Conv2d(4 * settings.width, 1, 3, padding=1)

    def forward(
        self, critic: nn.Module, images: Tensor, features: list[Tensor], known: Side
    ) -> Losses:
        error = squares(self.head(features[2]), max_pool2d(known.skeletons, 8))
        return {"skeleton_map": SKELETON_WEIGHT * error}


TASKS: dict[str, type[Task]] = {
    "strokegan": StrokeTask,
    "sqgan": SquareTask,
    "skegan": SkeletonTask,
}


def rearranged(images: Tensor, arrangements: Tensor) -> Tensor:
    """Arrangement 1 swaps left and right, 2 swaps top and bottom, 3 does both and 0 neither."""
    for bit, axis in ((1, 3), (2, 2)):
        swapped = images.roll(images.shape[axis] // 2, axis)
        images = torch.where((arrangements & bit).bool().view(-1, 1, 1, 1), swapped, images)
    return images
