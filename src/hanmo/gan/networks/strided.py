"""3×3 convolutions that halve or double the side, with a quicker gradient for their weights.

oneDNN takes over twice as long on that gradient as on the convolution. A matrix product is quicker.
"""

from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import conv2d, conv_transpose2d, pad


class Strided(torch.autograd.Function):
    """Each direction is the other's gradient. Padding is one zero, and sides are even."""

    @staticmethod
    def forward(ctx: Any, images: Tensor, weight: Tensor, bias: Tensor, doubling: bool) -> Tensor:
        ctx.save_for_backward(images, weight)
        ctx.doubling = doubling
        return _convolve(images, weight, bias, doubling)

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor, Tensor, Tensor, None]:
        (gradient,), (images, weight) = gradients, ctx.saved_tensors
        small, large = (images, gradient) if ctx.doubling else (gradient, images)
        taps = weight.new_zeros(len(weight), weight[0].numel())
        for one, other in zip(small, large, strict=True):  # one at a time, to stay in the cache
            patches = (
                pad(other.permute(1, 2, 0), (0, 0, 1, 0, 1, 0)).unfold(0, 3, 2).unfold(1, 3, 2)
            )
            taps.addmm_(one.flatten(1), patches.permute(0, 1, 3, 4, 2).reshape(-1, taps.shape[1]))
        of_weight = taps.view(len(weight), 3, 3, -1).permute(0, 3, 1, 2)
        of_images = _convolve(gradient, weight, None, not ctx.doubling)
        return of_images, of_weight, gradient.sum((0, 2, 3)), None


def _convolve(images: Tensor, weight: Tensor, bias: Tensor | None, doubling: bool) -> Tensor:
    if doubling:
        return conv_transpose2d(images, weight, bias, 2, 1, 1)
    return conv2d(images, weight, bias, 2, 1)
