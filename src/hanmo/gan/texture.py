"""A loss on how edges look, wherever they are. Pixel losses leave edges ragged or blurred."""

from functools import cache

import numpy as np
import torch
from scipy.fft import idctn
from torch import Tensor
from torch.nn.functional import conv2d

PATCH = 6
GREY_SHARE = 0.3
FLOOR = 1e-3  # fainter patterns than this count as absent


def texture_loss(made: Tensor, real: Tensor) -> Tensor:
    """Log ratios between two batches: of each small cosine pattern's strength, and of grey."""
    with torch.autocast(made.device.type, enabled=False):
        pairs = zip(_amounts(made), _amounts(real), strict=True)
        patterns, grey = (((a + FLOOR) / (b + FLOOR)).log().abs().mean() for a, b in pairs)
    return patterns + GREY_SHARE * grey


def _amounts(images: Tensor) -> tuple[Tensor, Tensor]:
    shades = images.float().mean(1, keepdim=True)
    responses = conv2d(shades, _patterns(images.device))
    return responses.abs().mean((0, 2, 3)), (1 - shades.square()).mean()


@cache
def _patterns(device: torch.device) -> Tensor:
    """The patch's DCT basis, without the flat pattern."""
    basis = idctn(np.eye(PATCH**2).reshape(-1, 1, PATCH, PATCH), axes=(2, 3), norm="ortho")
    return torch.tensor(basis[1:], dtype=torch.float32, device=device)
