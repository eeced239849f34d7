"""Train the network that finds handwriting on a page, on synthetic photos alone.

    python -m tools.train_finder WORK --hands FONT... --prints FONT...

It needs the train extra and onnx. Run it again to resume from the checkpoint in WORK. The fonts
that the shipped weights learned from are listed in NOTICE.
"""

import argparse
import os
from collections import deque
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import nn
from torch.nn import functional as F

from hanmo.core.files import replacing
from tools.checkpoints import resume, save
from tools.finder_data import example

WEIGHTS = Path(__file__).parents[1] / "src/hanmo/samples/page/finder.onnx"
INPUTS, WIDTHS = 7, (24, 40, 64, 96)
CROP, BATCH = 176, 6
STEPS_A_PAGE, PAGES_KEPT = 5, 400


def layer(before, after, size=3, stride=1, dilation=1):
    padding = dilation * ((size - 1) // 2)
    convolution = nn.Conv2d(before, after, size, stride, padding, dilation, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(after), nn.ReLU(inplace=True))


class Finder(nn.Module):
    """A U-Net. It gives cover at full size, and the rest of `example`'s answers at half size."""

    def __init__(self):
        super().__init__()
        pairs = list(zip((INPUTS, *WIDTHS), WIDTHS, strict=False))
        self.down = nn.ModuleList(
            nn.Sequential(layer(a, b, 4 if a == INPUTS else 3, 2), layer(b, b)) for a, b in pairs
        )
        self.wide = nn.ModuleList(layer(WIDTHS[-1], WIDTHS[-1], dilation=d) for d in (2, 1))
        self.narrow = nn.ModuleList(nn.Conv2d(b, a, 1) for a, b in pairs[:0:-1])
        self.up = nn.ModuleList(layer(a, a) for a, _ in pairs[:0:-1])
        self.fine = nn.Conv2d(WIDTHS[0], 9, 1)
        self.coarse = nn.Conv2d(WIDTHS[1], 5, 1)

    def forward(self, x):
        skips = []
        for down in self.down:
            skips.append(x := down(x))
        for wide in self.wide:
            x = x + wide(x)
        for narrow, up, skip in zip(self.narrow, self.up, skips[-2::-1], strict=True):
            coarse, x = x, up(skip + F.interpolate(narrow(x), scale_factor=2))
        cover, rest = self.fine(x).split([4, 5], 1)
        return F.pixel_shuffle(cover, 2), rest + F.interpolate(self.coarse(coarse), scale_factor=2)


def losses(net, batch):
    inputs, cover, owned, truth = batch.split([INPUTS, 1, 1, 5], 1)
    logits, rest = net(inputs.contiguous(memory_format=torch.channels_last))
    weight = F.avg_pool2d(owned, 2)
    truth = F.avg_pool2d(truth * owned, 2) / weight.clamp(1e-3)
    weight = F.pad(weight[..., 6:-6, 6:-6], (6,) * 4)  # a cut-off character has no known centre
    weight = weight / weight.sum().clamp(500)
    misses = (rest[:, :3] - truth[:, :3]).abs() * weight
    kinds = F.binary_cross_entropy_with_logits(
        rest[:, 3:], truth[:, 3:].clamp(0, 1), weight, reduction="sum"
    )
    return {
        "cover": 12 * F.binary_cross_entropy_with_logits(logits, cover),
        "offset": 3 * misses[:, :2].sum(),
        "size": 0.7 * (misses[:, 2:] * (1 - truth[:, 3:4])).sum(),
        "kinds": 1.2 * kinds,
    }


def crop(page, random):
    """The fuller of two random squares."""
    corners = random.integers(0, np.array(page.shape[:2]) - CROP + 1, (2, 2))
    squares = [page[top : top + CROP, left : left + CROP] for top, left in corners]
    return max(squares, key=lambda square: np.count_nonzero(square[::4, ::4, INPUTS + 1]))


def export(net, path):
    sizes = {2: "rows", 3: "columns"}
    with replacing(path) as draft:
        torch.onnx.export(
            net.eval(),
            (torch.zeros(1, INPUTS, 64, 64),),
            draft,
            input_names=["page"],
            dynamic_axes={"page": sizes},
            dynamo=False,
        )
    net.train()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("--hands", nargs="+", required=True)
    parser.add_argument("--prints", nargs="+", required=True)
    parser.add_argument("--steps", type=int, default=30_000)
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    options = parser.parse_args()
    cv2.setNumThreads(int(os.environ.get("OMP_NUM_THREADS", -1)))

    torch.manual_seed(0)
    net = Finder().to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(net.parameters(), betas=(0.9, 0.99), weight_decay=0.02)
    checkpoint = options.work / "finder.pt"
    options.work.mkdir(exist_ok=True)
    first = resume(checkpoint, net, optimiser)

    random, history = np.random.default_rng(first), deque(maxlen=250)
    pages = deque((example(options.hands, options.prints, random) for _ in range(60)), PAGES_KEPT)
    for step in range(first + 1, options.steps + 1):
        if step % STEPS_A_PAGE == 0:
            pages.append(example(options.hands, options.prints, random))
        crops = [crop(pages[row], random) for row in random.integers(len(pages), size=BATCH)]
        terms = losses(net, torch.from_numpy(np.stack(crops)).float().permute(0, 3, 1, 2))
        optimiser.param_groups[0]["lr"] = 3e-3 * min(step / 100, 1, 3 * (1 - step / options.steps))
        optimiser.zero_grad()
        sum(terms.values()).backward()
        nn.utils.clip_grad_norm_(net.parameters(), 3)
        optimiser.step()
        history.append([term.item() for term in terms.values()])
        if step % history.maxlen == 0 or step == options.steps:
            print(
                step,
                dict(zip(terms, np.mean(history, 0).round(3).tolist(), strict=True)),
                flush=True,
            )
            save(checkpoint, step, net, optimiser)
            export(net, options.output)


if __name__ == "__main__":
    main()
