"""What the trainer asks of a method."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from typing import TypeAlias

import torch
from torch import Tensor, nn

from hanmo.gan.batches import Batch, Side
from hanmo.gan.settings import Settings
from hanmo.gan.skeleton import expand, skeleton, skeleton_loss

Losses: TypeAlias = dict[str, Tensor]
"""Terms by name, with their weights applied."""


class Method(nn.Module, ABC):
    """The first of `generators` turns the source into the target."""

    generators: nn.ModuleList
    critics: nn.ModuleList
    critics_first = False
    penalises_slope = False

    def __init__(self, settings: Settings, fonts: int) -> None:
        super().__init__()
        self.settings = settings
        self.merge_passes = False
        self.skeleton_loss = skeleton_loss

    @abstractmethod
    def forge(self, batch: Batch) -> list[Tensor]:
        """The fakes that each critic is to judge."""

    @abstractmethod
    def generator_losses(self, batch: Batch) -> tuple[Losses, list[Tensor]]:
        """The generators' terms, and the fakes that were made on the way."""

    @abstractmethod
    def critic_losses(self, batch: Batch, fakes: list[Tensor]) -> Losses: ...

    def optimiser(self, parameters: Iterable[Tensor], fused: bool) -> torch.optim.Optimizer:
        decay = self.settings.weight_decay
        return torch.optim.Adam(parameters, betas=(0.5, 0.999), weight_decay=decay, fused=fused)

    def constrain(self) -> None:
        """Bring weights back within their limits after a step."""
        return

    def expanded(self, images: Tensor | Side) -> Tensor:
        """A generator's input. Real images bring their skeletons; fakes are thinned here."""
        if isinstance(images, Side):
            real = images.images
            return expand(real, images.skeletons) if self.settings.skeleton else real
        return expand(images, skeleton(images)) if self.settings.skeleton else images

    def skeleton_term(self, made: Tensor, real: Side) -> Losses:
        if not self.settings.skeleton:
            return {}
        loss = self.skeleton_loss(made, real.images, real.skeletons, self.settings.skeleton_loss)
        return {"skeleton": self.settings.skeleton_weight * loss}

    def paired_term(self, made: Tensor, batch: Batch) -> Losses:
        if batch.truth is None:
            return {}
        return {"paired": self.settings.paired_weight * distance(made, batch.truth.images)}

    def passes(
        self, network: Callable[..., tuple[Tensor, ...]], *inputs: Tensor
    ) -> list[list[Tensor]]:
        """The network's outputs for each input, from one batch when passes may be merged."""
        if not self.merge_passes:
            return [list(network(batch)) for batch in inputs]
        outputs = [output.chunk(len(inputs)) for output in network(torch.cat(inputs))]
        return [list(parts) for parts in zip(*outputs, strict=True)]


def distance(made: Tensor, real: Tensor) -> Tensor:
    return (made.float() - real.float()).abs().mean()


def squares(scores: Tensor, wanted: Tensor | float) -> Tensor:
    return (scores.float() - wanted).square().mean()


def summed(parts: Iterable[Losses]) -> Losses:
    total: Losses = {}
    for part in parts:
        total |= {name: total.get(name, 0) + loss for name, loss in part.items()}
    return total
