"""Convolution by Winograd's method, on 6×6 tiles: a gather and three matrix products.

F(4×4, 3×3) and F(3×3, 4×4) need a quarter of the multiplications (Lavin and Gray 2016). Each
two-sided transform is written as one Kronecker product.
"""

from functools import cache

import torch
from torch import Tensor
from torch.nn.functional import pad

TILE = 6
POINTS = (0, 0.75, -0.75, 1.5, -1.5)  # and infinity


def winograd(images: Tensor, weight: Tensor, padding: int, reflect: bool) -> Tensor:
    """As `conv2d`, for square images and kernels on a CPU. Fastest on channels-last images."""
    count, inputs, side, _ = images.shape
    outputs, _, kernel, _ = weight.shape
    step, result = TILE + 1 - kernel, side + 2 * padding + 1 - kernel
    across = -(-result // step)
    of_tiles, of_kernels, back = _transforms(kernel)

    pixels = images.permute(0, 2, 3, 1).reshape(-1, inputs)
    if not reflect:
        pixels = pad(pixels, (0, 0, 1, 0))
    places = _places(count, side, padding, reflect, step)
    tiles = pixels.index_select(0, places).view(-1, TILE**2, inputs)
    taps = weight.permute(1, 2, 3, 0).contiguous().view(inputs, -1, outputs)
    spectra, kernels = _each(of_tiles, tiles), _each(of_kernels, taps)
    blocks = _each(back, spectra.transpose(0, 1).bmm(kernels.transpose(0, 1)).transpose(0, 1))

    pixels = blocks.view(count, across, across, step, step, outputs).transpose(2, 3)
    whole = pixels.reshape(count, across * step, across * step, outputs)
    return (whole if across * step == result else whole[:, :result, :result]).permute(0, 3, 1, 2)


def _each(transform: Tensor, matrices: Tensor) -> Tensor:
    """Many small products stay in the cache, where one wide one would not."""
    return transform.expand(len(matrices), -1, -1).bmm(matrices)


@cache
def _transforms(kernel: int) -> list[Tensor]:
    """Toom–Cook evaluates at the points, multiplies and interpolates. Transposed, it correlates."""

    def evaluate(terms: int) -> Tensor:
        powers = torch.tensor(POINTS, dtype=torch.float64)[:, None] ** torch.arange(terms)
        return torch.cat([powers, torch.eye(terms)[-1:]])

    sides = evaluate(TILE).inverse().T, evaluate(kernel), evaluate(TILE + 1 - kernel).T
    return [torch.kron(side.contiguous(), side.contiguous()).float() for side in sides]


@cache
def _places(count: int, side: int, padding: int, reflect: bool, step: int) -> Tensor:
    """The pixels of every tile in turn. Unless the padding reflects, pixel 0 is a zero."""
    pixels = torch.arange(count * side * side).view(count, side, side) + (not reflect)
    padded = pad(pixels, (padding,) * 4, "reflect" if reflect else "constant")
    overhang = (TILE - padded.shape[-1]) % step
    return pad(padded, (0, overhang) * 2).unfold(1, TILE, step).unfold(2, TILE, step).flatten()
