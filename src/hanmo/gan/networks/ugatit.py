"""U-GAT-IT's networks (Kim et al. 2020)."""

import torch
from torch import Tensor, nn
from torch.nn.functional import group_norm, leaky_relu, relu
from torch.nn.utils.parametrizations import spectral_norm

from hanmo.gan.networks.layers import Conv, Generator, InstanceNorm, residual_blocks


class Attention(nn.Module):
    """Class activation maps: the weights that tell two domains apart also scale the features."""

    def __init__(self, width: int, spectral: bool = False) -> None:
        super().__init__()
        linears = [nn.Linear(width, 1, bias=False) for _ in range(2)]
        self.linears = nn.ModuleList(map(spectral_norm, linears) if spectral else linears)
        self.reduce = nn.Conv2d(2 * width, width, 1)

    def forward(self, features: Tensor) -> tuple[Tensor, Tensor]:
        """The attended features before their activation, and (batch, 2) logits."""
        weights = torch.cat([linear.weight for linear in self.linears])  # type: ignore[misc]
        pooled = torch.stack([features.mean((2, 3)), features.amax((2, 3))], 1)
        scaled = torch.cat([features * weight[:, None, None] for weight in weights], 1)
        return self.reduce(scaled), (pooled * weights).sum(2)


class BlendedNorm(nn.Module):
    """ρ·IN + (1 − ρ)·LayerNorm, the heart of AdaLIN."""

    def __init__(self, width: int, rho: float) -> None:
        super().__init__()
        self.instance = InstanceNorm(width)
        self.rho = nn.Parameter(torch.full((width, 1, 1), rho))

    def forward(self, features: Tensor, gamma: Tensor, beta: Tensor) -> Tensor:
        blend = self.rho * self.instance(features) + (1 - self.rho) * group_norm(features, 1)
        return gamma[..., None, None] * blend + beta[..., None, None]


class _AdaptiveBlock(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.first, self.second = (Conv(width, width, 3, bias=False) for _ in range(2))
        self.first_norm, self.second_norm = BlendedNorm(width, 0.9), BlendedNorm(width, 0.9)

    def forward(self, features: Tensor, gamma: Tensor, beta: Tensor) -> Tensor:
        hidden = relu(self.first_norm(self.first(features), gamma, beta))
        return features + self.second_norm(self.second(hidden), gamma, beta)


class _Doubling(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.up = nn.Sequential(nn.Upsample(scale_factor=2), Conv(2 * width, width, 3, bias=False))
        self.norm = BlendedNorm(width, 0.0)
        self.gamma, self.beta = nn.Parameter(torch.ones(width)), nn.Parameter(torch.zeros(width))

    def forward(self, features: Tensor) -> Tensor:
        return relu(self.norm(self.up(features), self.gamma, self.beta))


class UgatitGenerator(Generator):
    def __init__(
        self, inputs: int, outputs: int, width: int, blocks: int, size: int, light: bool
    ) -> None:
        super().__init__()
        wide, cells = 4 * width, 1 if light else size // 4
        self.encoder = nn.Sequential()
        for shape in ((inputs, width, 7, 1), (width, 2 * width, 3, 2), (2 * width, wide, 3, 2)):
            self.encoder.extend([Conv(*shape, bias=False), InstanceNorm(shape[1]), nn.ReLU(True)])
        self.encoder.extend(residual_blocks(wide, blocks, InstanceNorm, bias=False))
        self.attention = Attention(wide)
        self.style = nn.Sequential(
            nn.AdaptiveAvgPool2d(1) if light else nn.Identity(),
            nn.Flatten(),
            nn.Linear(wide * cells**2, wide, bias=False),
            nn.ReLU(),
            nn.Linear(wide, wide, bias=False),
            nn.ReLU(),
            nn.Linear(wide, 2 * wide, bias=False),  # γ and β
        )
        self.blocks = nn.ModuleList(_AdaptiveBlock(wide) for _ in range(blocks))
        self.decoder = nn.Sequential(
            _Doubling(2 * width), _Doubling(width), Conv(width, outputs, 7, bias=False), nn.Tanh()
        )

    def forward(self, inputs: Tensor) -> tuple[Tensor, Tensor]:
        """The images, and logits for whether the inputs are of the source domain."""
        features, logits = self.attention(self.encoder(inputs))
        features = relu(features)
        gamma, beta = self.style(features).chunk(2, 1)
        for block in self.blocks:
            features = block(features, gamma, beta)
        return self.decoder(features), logits


class _Discriminator(nn.Module):
    def __init__(self, channels: int, width: int, halvings: int) -> None:
        super().__init__()
        widths = [channels] + [width * 2**k for k in range(halvings + 1)]
        self.body = nn.Sequential()
        for k in range(halvings + 1):
            convolution = Conv(widths[k], widths[k + 1], 4, 2 if k < halvings else 1)
            self.body.extend([spectral_norm(convolution), nn.LeakyReLU(0.2)])
        self.attention = Attention(widths[-1], spectral=True)
        self.score = spectral_norm(Conv(widths[-1], 1, 4, bias=False))

    def forward(self, images: Tensor) -> list[Tensor]:
        features, logits = self.attention(self.body(images))
        return [self.score(leaky_relu(features, 0.2)), logits]


class UgatitCritic(nn.Module):
    """A local and a global discriminator. Under 128 pixels, the global one halves less often."""

    def __init__(self, channels: int, width: int, size: int) -> None:
        super().__init__()
        self.near = _Discriminator(channels, width, 3)
        self.far = _Discriminator(channels, width, min(5, size.bit_length() - 3))

    def forward(self, images: Tensor) -> list[Tensor]:
        """Patch scores and CAM logits, of each in turn."""
        return self.near(images) + self.far(images)
