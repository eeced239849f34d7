"""The font ratio: `font_ratio.py [SAMPLES]`, on an idle machine.

The baseline is SGCE-Font's generator at the paper's size, in plain fp32 PyTorch, only drawing the
6,763 characters: its training is left out. Against that stands the whole of `hanmo font`.
"""

import json
import sys
import tempfile
import timeit
from pathlib import Path

import numpy as np
import torch
from measure import EXAMPLE, measure
from PIL import Image
from skimage.morphology import skeletonize
from torch import nn

GLYPHS, BATCH = 6763, 4


def stage(inputs: int, outputs: int, size: int, stride: int = 1) -> list[nn.Module]:
    padding = "reflect" if stride == 1 else "zeros"
    convolution = nn.Conv2d(inputs, outputs, size, stride, size // 2, padding_mode=padding)
    return [convolution, nn.InstanceNorm2d(outputs), nn.ReLU()]


class Generator(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.down = nn.Sequential(*stage(4, 64, 7), *stage(64, 128, 3, 2), *stage(128, 256, 3, 2))
        self.blocks = nn.ModuleList(
            nn.Sequential(*stage(256, 256, 3), *stage(256, 256, 3)[:2]) for _ in range(9)
        )
        self.up = nn.Sequential()
        for width in (128, 64):
            double = nn.ConvTranspose2d(2 * width, width, 3, 2, padding=1, output_padding=1)
            self.up.extend([double, nn.InstanceNorm2d(width), nn.ReLU()])
        self.up.extend([stage(64, 3, 7)[0], nn.Tanh()])

    def forward(self, images: torch.Tensor) -> torch.Tensor:
        thinned = np.array([[skeletonize(image[0].numpy() < 0)] for image in images])
        features = self.down(torch.cat([images, 1 - 2 * torch.tensor(thinned).float()], 1))
        for block in self.blocks:
            features = features + block(features)
        return self.up(features)


@torch.inference_mode()
def baseline_glyphs_per_second() -> float:
    """In its fastest batch of several."""
    paths = sorted(EXAMPLE.iterdir())[:BATCH]
    pixels = np.array([Image.open(path).convert("RGB").resize((128, 128)) for path in paths])
    images = (torch.tensor(pixels).permute(0, 3, 1, 2) / 127.5 - 1).contiguous()
    generator = Generator()
    return BATCH / min(timeit.repeat(lambda: generator(images), number=1, repeat=8))


if __name__ == "__main__":
    samples = sys.argv[1] if sys.argv[1:] else EXAMPLE
    baseline = GLYPHS / baseline_glyphs_per_second()
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "font.ttf")
        ours = measure("font", samples, "--chars", "gb2312", "-o", output)
        ours["font_mb"] = round(output.stat().st_size / 1e6, 1)
    ratio = round(baseline / ours["seconds"], 1)
    print(json.dumps({"baseline_seconds": round(baseline), **ours, "ratio": ratio}))
