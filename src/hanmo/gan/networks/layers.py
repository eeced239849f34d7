"""Layers that the methods share. Some can take a shortcut to the same result on a CPU."""

from collections.abc import Callable
from typing import TypeAlias

import torch
from torch import Tensor, nn
from torch.nn.functional import batch_norm, conv2d, instance_norm, pad

from hanmo.gan.networks.strided import Strided
from hanmo.gan.networks.winograd import winograd

Norm: TypeAlias = Callable[[int], nn.Module]

SHORTCUT_WIDTH, WINOGRAD_SIDE = 64, 8  # below these, a shortcut costs more than it saves


class Conv(nn.Conv2d):
    """A convolution that pads to keep its input's size, or just under for an even kernel."""

    shortcut = False

    def __init__(
        self,
        inputs: int,
        outputs: int,
        kernel: int,
        stride: int = 1,
        bias: bool = True,
        reflect: bool = True,
    ) -> None:
        self.margin, self.reflect = (kernel - 1) // 2, reflect and kernel > 1
        mode = "reflect" if self.reflect else "zeros"
        super().__init__(inputs, outputs, kernel, stride, self.margin, bias=bias, padding_mode=mode)  # type: ignore[arg-type]

    def forward(self, input: Tensor) -> Tensor:
        if not self.shortcut or self.stride[0] > 1:
            return super().forward(input)
        wide = min(self.in_channels, self.out_channels) >= SHORTCUT_WIDTH
        if wide and self.kernel_size[0] in (3, 4, 5) and input.shape[-1] >= WINOGRAD_SIDE:
            output = winograd(input, self.weight, self.margin, self.reflect)
        elif self.reflect and self.out_channels < 4:
            output = _row_by_row(pad(input, (self.margin,) * 4, "reflect"), self.weight)
        else:
            return super().forward(input)
        return output if self.bias is None else output + self.bias[:, None, None]


def _row_by_row(images: Tensor, weight: Tensor) -> Tensor:
    """So few outputs would leave vector lanes idle, so each row of the kernel makes its own."""
    kernel, rows = weight.shape[2], images.shape[2] - weight.shape[2] + 1
    by_row = weight.permute(2, 0, 1, 3).flatten(0, 1)[:, :, None]
    parts = conv2d(images, by_row).contiguous().chunk(kernel, 1)
    return torch.stack([part[:, :, k : k + rows] for k, part in enumerate(parts)]).sum(0)


class Halving(nn.Conv2d):
    shortcut = False

    def __init__(self, width: int) -> None:
        super().__init__(width, 2 * width, 3, 2, 1)

    def forward(self, input: Tensor) -> Tensor:
        if self.shortcut and self.in_channels >= SHORTCUT_WIDTH:
            return Strided.apply(input, self.weight, self.bias, False)
        return super().forward(input)


class Doubling(nn.ConvTranspose2d):
    shortcut = False

    def __init__(self, width: int) -> None:
        super().__init__(2 * width, width, 3, 2, 1, 1)

    def forward(self, input: Tensor, output_size: list[int] | None = None) -> Tensor:
        if self.shortcut and self.out_channels >= SHORTCUT_WIDTH:
            return Strided.apply(input, self.weight, self.bias, True)
        return super().forward(input)


class InstanceNorm(nn.Module):
    """Without a learned scale. `instance_norm` would copy channels-last images there and back."""

    shortcut = False

    def __init__(self, width: int) -> None:
        super().__init__()

    def forward(self, features: Tensor) -> Tensor:
        if not self.shortcut:
            return instance_norm(features)
        return torch.cat([batch_norm(one, None, None, training=True) for one in features.split(1)])


class Residual(nn.Sequential):
    def forward(self, input: Tensor) -> Tensor:
        return input + super().forward(input)  # type: ignore[no-untyped-call]


class Generator(nn.Module):
    """`forward` returns a tuple that starts with the images."""

    def imitating(self, references: Tensor) -> Callable[[Tensor], Tensor]:
        """A function from inputs to images. A generator for one font needs no references."""
        return lambda inputs: self(inputs)[0]


def residual_blocks(width: int, count: int, norm: Norm, bias: bool = True) -> list[nn.Module]:
    def half() -> list[nn.Module]:
        return [Conv(width, width, 3, bias=bias), norm(width)]

    return [Residual(*half(), nn.ReLU(True), *half()) for _ in range(count)]
