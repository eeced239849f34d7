"""FUNIT's networks (Liu et al. 2019)."""

from collections.abc import Callable
from itertools import pairwise

from torch import Tensor, nn
from torch.nn.functional import leaky_relu, relu

from hanmo.gan.networks.layers import Conv, Generator, InstanceNorm, residual_blocks


class _AdaptiveBlock(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.first, self.second = Conv(width, width, 3), Conv(width, width, 3)
        self.norm = InstanceNorm(width)

    def forward(self, features: Tensor, style: Tensor) -> Tensor:
        scale, shift, last_scale, last_shift = style[..., None, None].chunk(4, 1)
        hidden = relu(scale * self.norm(self.first(features)) + shift)
        return features + last_scale * self.norm(self.second(hidden)) + last_shift


class FunitGenerator(Generator):
    def __init__(self, inputs: int, outputs: int, width: int, blocks: int) -> None:
        super().__init__()
        widths, wide = [width, 2 * width, 4 * width, 8 * width], 8 * width
        self.content = nn.Sequential(Conv(inputs, width, 7), InstanceNorm(width), nn.ReLU())
        for before, after in pairwise(widths):
            self.content.extend([Conv(before, after, 4, 2), InstanceNorm(after), nn.ReLU()])
        self.content.extend(residual_blocks(wide, blocks, InstanceNorm))

        self.style = nn.Sequential(Conv(outputs, width, 7), nn.ReLU())
        for before, after in pairwise([width, 2 * width] + 3 * [4 * width]):
            self.style.extend([Conv(before, after, 4, 2), nn.ReLU()])
        self.style.extend([nn.AdaptiveAvgPool2d(1), nn.Flatten(), nn.Linear(4 * width, width)])
        self.mlp = nn.Sequential(
            nn.Linear(width, 4 * width),
            nn.ReLU(),
            nn.Linear(4 * width, 4 * width),
            nn.ReLU(),
            nn.Linear(4 * width, blocks * 4 * wide),
        )

        self.blocks = nn.ModuleList(_AdaptiveBlock(wide) for _ in range(blocks))
        self.decoder = nn.Sequential()
        for before, after in pairwise(widths[::-1]):
            doubling = [nn.Upsample(scale_factor=2), Conv(before, after, 5)]
            self.decoder.extend([*doubling, InstanceNorm(after), nn.ReLU()])
        self.decoder.extend([Conv(width, outputs, 7), nn.Tanh()])

    def decode(self, features: Tensor, codes: Tensor) -> Tensor:
        styles = self.mlp(codes).chunk(len(self.blocks), 1)
        for block, style in zip(self.blocks, styles, strict=True):
            features = block(features, style)
        return self.decoder(features)

    def forward(self, inputs: Tensor, *examples: Tensor) -> tuple[Tensor, ...]:
        """The inputs in the style of each batch of examples."""
        features = self.content(inputs)
        return tuple(self.decode(features, self.style(batch)) for batch in examples)

    def imitating(self, references: Tensor) -> Callable[[Tensor], Tensor]:
        code = self.style(references).mean(0, keepdim=True)
        return lambda inputs: self.decode(self.content(inputs), code)


class _CriticBlock(nn.Module):
    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.body = nn.Sequential(
            nn.LeakyReLU(0.2), Conv(inputs, inputs, 3), nn.LeakyReLU(0.2), Conv(inputs, outputs, 3)
        )
        self.shortcut = nn.Identity() if inputs == outputs else Conv(inputs, outputs, 1, bias=False)

    def forward(self, features: Tensor) -> Tensor:
        return self.shortcut(features) + self.body(features)


class FunitCritic(nn.Module):
    def __init__(self, channels: int, width: int, fonts: int) -> None:
        super().__init__()
        self.body = nn.Sequential(Conv(channels, width, 7))
        for stage, (before, after) in enumerate(pairwise(width * k for k in (1, 2, 4, 8, 16, 16))):
            if stage:
                self.body.extend([nn.ReflectionPad2d(1), nn.AvgPool2d(3, 2)])
            self.body.extend([_CriticBlock(before, before), _CriticBlock(before, after)])
        self.score = Conv(16 * width, fonts, 1)

    def forward(self, images: Tensor, fonts: Tensor) -> tuple[Tensor, Tensor]:
        """Each image's map of scores for its own font, and its average final features."""
        features = self.body(images)
        scores = self.score(leaky_relu(features, 0.2))
        return scores.take_along_dim(fonts.view(-1, 1, 1, 1), 1), features.mean((2, 3))
