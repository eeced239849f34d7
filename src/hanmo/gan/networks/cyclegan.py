"""CycleGAN's generator and PatchGAN discriminator, and AttentionGAN's generator."""

import torch
from torch import Tensor, nn

from hanmo.gan.networks.layers import (
    Conv,
    Doubling,
    Generator,
    Halving,
    InstanceNorm,
    Norm,
    residual_blocks,
)

CANDIDATES = 9


class ResnetGenerator(Generator):
    def __init__(self, inputs: int, outputs: int, width: int, blocks: int, norm: Norm) -> None:
        super().__init__()
        self.encoder = _encoder(inputs, width, blocks, norm)
        self.decoder = _decoder(width, norm, Conv(width, outputs, 7))

    def forward(self, inputs: Tensor) -> tuple[Tensor]:
        return (self.decoder(self.encoder(inputs)).tanh(),)


class AttentionGenerator(Generator):
    """Masks choose, pixel by pixel, among nine candidate images and the input."""

    def __init__(self, inputs: int, outputs: int, width: int, blocks: int, norm: Norm) -> None:
        super().__init__()
        self.encoder = _encoder(inputs, width, blocks, norm)
        self.candidates = _decoder(width, norm, Conv(width, CANDIDATES * outputs, 7))
        self.masks = _decoder(width, norm, Conv(width, CANDIDATES + 1, 1))

    def forward(self, inputs: Tensor) -> tuple[Tensor]:
        features = self.encoder(inputs)
        candidates = self.candidates(features).tanh().unflatten(1, (CANDIDATES, -1))
        choices = torch.cat([candidates, inputs[:, None, : candidates.shape[2]]], 1)
        return ((self.masks(features).softmax(1)[:, :, None] * choices).sum(1),)


class PatchGAN(nn.Module):
    def __init__(self, channels: int, width: int, norm: Norm = InstanceNorm) -> None:
        super().__init__()
        stem = nn.Sequential(nn.Conv2d(channels, width, 4, 2, 1), nn.LeakyReLU(0.2, True))
        middle = [
            nn.Sequential(
                Conv(c, 2 * c, 4, stride, reflect=False), norm(2 * c), nn.LeakyReLU(0.2, True)
            )
            for c, stride in ((width, 2), (2 * width, 2), (4 * width, 1))
        ]
        self.layers = nn.ModuleList([stem, *middle, nn.Conv2d(8 * width, 1, 4, 1, 1)])

    def forward(self, images: Tensor) -> list[Tensor]:
        """The features after each of the four hidden layers, then the raw scores."""
        outputs = [images]
        for layer in self.layers:
            outputs.append(layer(outputs[-1]))
        return outputs[1:]


def _encoder(inputs: int, width: int, blocks: int, norm: Norm) -> nn.Sequential:
    layers = [Conv(inputs, width, 7), norm(width), nn.ReLU(True)]
    for c in (width, 2 * width):
        layers += [Halving(c), norm(2 * c), nn.ReLU(True)]
    return nn.Sequential(*layers, *residual_blocks(4 * width, blocks, norm))


def _decoder(width: int, norm: Norm, last: nn.Module) -> nn.Sequential:
    layers = nn.Sequential()
    for c in (2 * width, width):
        layers.extend([Doubling(c), norm(c), nn.ReLU(True)])
    return layers.append(last)
