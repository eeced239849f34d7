"""SGCE-Font's skeleton channel and skeleton loss."""

from functools import cache

import torch
from torch import Tensor
from torch.nn.functional import l1_loss, pad, relu

SOFT_ROUNDS = 10  # for 128 pixels; they must exceed half the thickest stroke
RING = (1, 2, 5, 8, 7, 6, 3, 0)  # p2…p9, as places in a 3×3 patch read row by row


def skeleton(images: Tensor) -> Tensor:
    """S(x): 1 on the thinned ink and 0 elsewhere, in one channel with no gradient."""
    return thin(images.detach().float().mean(1, keepdim=True) < 0).float()


def expand(images: Tensor, skeletons: Tensor) -> Tensor:
    """E(x): the images, with their skeletons as one more channel."""
    return torch.cat([images, 1 - 2 * skeletons], 1)


def thin(ink: Tensor) -> Tensor:
    """Textbook Zhang–Suen thinning of boolean (..., rows, columns) pictures."""
    padded = pad(ink.int(), (1, 1, 1, 1)).contiguous()
    pixels, down = padded.view(-1), padded.shape[-1]  # the border keeps rows and pictures apart
    left = -1
    while left != (left := int(pixels.sum())):
        for survives in _survivors(ink.device):
            rows = pixels[:-2].add(pixels[1:-1], alpha=2).add_(pixels[2:], alpha=4)
            patches = rows[: -2 * down].add(rows[down:-down], alpha=8)
            patches.add_(rows[2 * down :], alpha=64)
            pixels[down + 1 : -down - 1] = survives.index_select(0, patches)
    return padded[..., 1:-1, 1:-1].bool()


@cache
def _survivors(device: torch.device) -> Tensor:
    """For each pass and each 3×3 patch as a 9-bit number: whether its centre is ink afterwards."""
    bits = (torch.arange(512)[:, None] >> torch.arange(9)) & 1
    ring = bits[:, RING]
    p2, p4, p6, p8 = ring[:, ::2].T
    neighbours, steps = ring.sum(1), (ring < ring.roll(-1, 1)).sum(1)
    edge = (neighbours >= 2) & (neighbours <= 6) & (steps == 1)
    held = torch.stack([p4 * p6 * (p2 + p8), p2 * p8 * (p4 + p6)]) > 0
    return (bits[:, 4] * (held | ~edge)).int().to(device)


def soft_skeleton(ink: Tensor, rounds: int) -> Tensor:
    """The differentiable skeleton of clDice (Shit et al. 2021), for ink from 0 to 1."""
    found = torch.zeros_like(ink)
    for _ in range(rounds):
        eroded = -torch.maximum(_largest(-ink, -1), _largest(-ink, -2))
        ridge = relu(ink - _largest(_largest(eroded, -1), -2))
        found, ink = found + relu(ridge - found * ridge), eroded
    return found


def _largest(values: Tensor, axis: int) -> Tensor:
    """Of each pixel and its two neighbours along an axis. `max_pool2d` is slow on one channel."""
    padded = pad(values, (1, 1) if axis == -1 else (0, 0, 1, 1), value=-torch.inf)
    before, after = (padded.narrow(axis, start, values.shape[axis]) for start in (0, 2))
    return before.maximum(after).maximum(values)


def skeleton_loss(made: Tensor, real: Tensor, real_skeletons: Tensor, mode: str) -> Tensor:
    """L1 between skeletons. Thinning has no derivative, so `mode` says what stands in for one."""
    ink, real_ink = ((1 - images.float().mean(1, keepdim=True)) / 2 for images in (made, real))
    if mode == "soft":
        rounds = max(SOFT_ROUNDS * made.shape[-1] // 128, SOFT_ROUNDS // 2)
        return l1_loss(soft_skeleton(ink, rounds), soft_skeleton(real_ink, rounds))
    gradient = ink - ink.detach() if mode == "straight-through" else 0
    return l1_loss(skeleton(made) + gradient, real_skeletons)
