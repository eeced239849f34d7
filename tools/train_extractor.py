"""Train the extractor: how the pieces of a printed character's skeleton make up its strokes.

    python -m tools.train_extractor WORK --main FONT --others FONT...

It learns from all of the main face's characters and from some of each other's. One character in 16
is held out. It needs the train extra and onnx. Run it again to resume from WORK. The fonts that the
shipped weights learned from are in NOTICE.
"""

import argparse
from collections import deque
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import nn
from torch.nn import functional as F

from hanmo.core.files import replacing
from hanmo.ink.pieces import Pieces
from hanmo.recognise.extract.clues import MIDDLE, centre, clues, downhill
from hanmo.script.standard import standard
from hanmo.script.stroke_types import TYPES
from tools.checkpoints import resume, save
from tools.extractor_data import held_out, labelled

WEIGHTS = Path(__file__).parents[1] / "src/hanmo/recognise/extract/extractor.onnx"
WIDTH, HEADS, DEPTH, PAIR = 112, 4, 5, 32
OTHERS_COUNT, BATCH = 2200, 24
COMPOUND = 0.2  # the share of examples that are two characters squeezed into one


class Block(nn.Module):
    def __init__(self, pair_clues):
        super().__init__()
        self.ask = nn.Sequential(nn.LayerNorm(WIDTH), nn.Linear(WIDTH, 3 * WIDTH))
        self.tell = nn.Linear(WIDTH + pair_clues * HEADS, WIDTH)
        self.think = nn.Sequential(
            nn.LayerNorm(WIDTH), nn.Linear(WIDTH, 2 * WIDTH), nn.SiLU(), nn.Linear(2 * WIDTH, WIDTH)
        )

    def forward(self, x, pairs, bias):
        query, key, value = self.ask(x).unflatten(2, (3, HEADS, -1)).permute(2, 0, 3, 1, 4)
        weights = (query @ key.transpose(2, 3) / 5 + bias).softmax(3)
        heard = torch.cat([(weights @ value).transpose(1, 2), weights.transpose(1, 2) @ pairs], 3)
        x = x + self.tell(heard.flatten(2))
        return x + self.think(x)


class Extractor(nn.Module):
    def __init__(self, each_clues, pair_clues):
        super().__init__()
        self.embed = nn.Sequential(nn.Linear(each_clues, WIDTH), nn.SiLU(), nn.Linear(WIDTH, WIDTH))
        self.relate = nn.Sequential(nn.Linear(pair_clues, PAIR), nn.ReLU())
        self.bias = nn.Linear(PAIR, DEPTH * HEADS)
        self.blocks = nn.ModuleList(Block(pair_clues) for _ in range(DEPTH))
        self.norm = nn.LayerNorm(WIDTH)
        self.facts = nn.Linear(WIDTH, 6 + len(TYPES))
        self.sides = nn.Linear(WIDTH, 4 * PAIR)
        self.judge = nn.Linear(PAIR, 2)

    def forward(self, each, pairs, padding):
        """Log odds, by piece: is it in a stroke, backwards, in the radical, of each type? And its
        way to the standard form. By pair: are they one stroke, and is the row's written first?"""
        x, related = self.embed(each), self.relate(pairs)
        biases = 3 * self.bias(related).permute(0, 3, 1, 2).contiguous() + padding[:, None, None]
        for block, bias in zip(self.blocks, biases.split(HEADS, 1), strict=True):
            x = block(x, pairs, bias)
        x = self.norm(x)
        flags, turn, move, types = self.facts(x).split([3, 1, 2, len(TYPES)], 2)
        row, column, query, key = self.sides(x).split(PAIR, 2)
        same, first = self.judge(F.relu(related + row[:, :, None] + column[:, None])).unbind(3)
        same = same + query[..., ::2] @ key[..., ::2].transpose(1, 2) / 2
        first = first + query[..., 1::2] @ key[..., 1::2].transpose(1, 2) / 2 - 3 * turn
        return flags, types, 0.03 * move, same + same.transpose(1, 2), first - first.transpose(1, 2)


class OneCharacter(nn.Module):
    def __init__(self, net):
        super().__init__()
        self.net = net

    def forward(self, each, pairs):
        return [out[0] for out in self.net(each[None], pairs[None], 0 * each[None, :, 0])]


@dataclass
class Example:
    """`truth` has a row for each piece: stroke, along, backwards, type, in the radical, home."""

    pieces: Pieces
    truth: np.ndarray
    whole: bool = True

    @classmethod
    def of(cls, row):
        form = standard(row.character)
        facts = row.along, row.backwards, form.types[row.stroke], form.in_radical[row.stroke]
        return cls(row.pieces, np.c_[row.stroke, *facts, row.home - form.centre])

    def beside(self, other, axis):
        """This character squeezed in to the left of the other, or above it."""
        share = np.clip(len(self.pieces) / (len(self.pieces) + len(other.pieces)), 0.33, 0.6)
        lines = [e.pieces.lines - centre(e.pieces) for e in (self, other)]
        for part, size, middle in zip(lines, (share, 1 - share), (share - 1, share), strict=True):
            part[..., axis] = 0.86 * (part[..., axis] * size / 0.88 + middle / 2)
        later = other.truth.copy()
        later[later[:, 0] >= 0, 0] += 100
        a, b = self.pieces, other.pieces
        rest = np.r_[a.radii, b.radii], np.r_[a.ways, b.ways], np.r_[a.blots, b.blots + 100]
        return Example(Pieces(np.concatenate(lines), *rest), np.r_[self.truth, later], False)

    def tensors(self, random=None):
        lines, truth = self.pieces.lines - centre(self.pieces), self.truth.copy()
        if random:
            lines = lines @ random.normal(np.eye(2), 0.03 + 0.025 * np.eye(2))
            waves = np.sin(lines @ random.normal(0, 4, (2, 4)) + random.uniform(0, 7, 4))
            lines = lines + waves @ random.normal(0, 0.008, (4, 2))
        old = self.pieces
        found, turned = downhill(Pieces(lines, old.radii, old.ways, old.blots))
        truth[:, 2] = truth[:, 2] != turned
        truth[:, 5:] -= found.lines[:, MIDDLE] - centre(found)
        return *clues(found).values(), np.c_[truth, np.full(len(truth), self.whole)]


def padded(rows):
    longest = max(len(each) for each, _, _ in rows)
    each, pairs, truth = (
        np.zeros((len(rows), *[longest] * (part.ndim - 1), part.shape[-1]), np.float32)
        for part in rows[0]
    )
    for k, row in enumerate(rows):
        count = len(row[0])
        each[k, :count], pairs[k, :count, :count], truth[k, :count] = row
    real = np.arange(longest) < np.array([len(row[0]) for row in rows])[:, None]
    return map(torch.from_numpy, (each, pairs, truth, real))


def losses(net, rows):
    each, pairs, truth, real = padded(rows)
    flags, types, move, same, first = net(each, pairs, -1e4 * ~real)
    stroke, along, backwards, kind, radical, *home, whole = truth.unbind(2)
    kept, rank = real & (stroke >= 0), stroke * 1000 + along
    both = kept[:, None] & kept[:, :, None] & ~torch.eye(len(kept[0]), dtype=torch.bool)
    one, sure = stroke[:, None] == stroke[:, :, None], kept * whole

    def odds(logits, answers, weights):
        return F.binary_cross_entropy_with_logits(
            logits, answers.float(), weights.float(), reduction="sum"
        )

    terms = [
        odds(flags[..., 0], kept, real),
        odds(flags[..., 1], backwards, kept),
        0.2 * odds(flags[..., 2], radical, sure),
        0.7 * F.cross_entropy(types[kept], kind[kept].long(), reduction="sum"),
        ((move - torch.stack(home, 2)).norm(dim=2) * sure).sum() * 4,
        0.5 * odds(same, one, both),
        0.1 * odds(first, rank[:, :, None] < rank[:, None], both * (1 + 3 * one)),
    ]
    return torch.stack(terms) / len(rows)


def batches(examples, random):
    """For ever, with examples of about one size together."""
    small = [example for example in examples if len(example.pieces) < 36]
    while True:
        pool = [examples[k] for k in random.integers(len(examples), size=16 * BATCH)]
        for k in range(int(COMPOUND * len(pool))):
            a, b = (small[k] for k in random.integers(len(small), size=2))
            pool[k] = a.beside(b, int(random.random() < 0.35))
        pool.sort(key=lambda example: len(example.pieces))
        for start in random.permutation(16) * BATCH:
            yield [example.tensors(random) for example in pool[start : start + BATCH]]


def export(net, example, path):
    with replacing(path) as draft:
        torch.onnx.export(
            OneCharacter(net),
            tuple(map(torch.from_numpy, example[:2])),
            draft,
            input_names=["each", "pairs"],
            dynamic_axes={"each": {0: "count"}, "pairs": {0: "count", 1: "count"}},
            dynamo=False,
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("--main", type=Path, required=True)
    parser.add_argument("--others", nargs="*", type=Path, default=[])
    parser.add_argument("--steps", type=int, default=24_000)
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    options = parser.parse_args()
    options.work.mkdir(exist_ok=True)
    rows = labelled(options.main, None, options.work)
    unseen = [Example.of(row).tensors() for row in rows if held_out(row.character)][::2]
    rows += [row for path in options.others for row in labelled(path, OTHERS_COUNT, options.work)]
    examples = [Example.of(row) for row in rows if not held_out(row.character)]

    torch.manual_seed(0)
    net = Extractor(*(part.shape[-1] for part in unseen[0][:2]))
    optimiser = torch.optim.AdamW(net.parameters(), betas=(0.9, 0.98), weight_decay=0.1, fused=True)
    checkpoint = options.work / "extractor.pt"
    first = resume(checkpoint, net, optimiser)
    feed, history = batches(examples, np.random.default_rng(first)), deque(maxlen=500)
    for step in range(first + 1, options.steps + 1):
        terms = losses(net, next(feed))
        schedule = min(step / 200, 1, 1.5 * (1 - step / options.steps))
        optimiser.param_groups[0]["lr"] = 1.6e-3 * schedule
        optimiser.zero_grad()
        terms.sum().backward()
        nn.utils.clip_grad_norm_(net.parameters(), 10)
        optimiser.step()
        history.append(terms.tolist())
        if step % history.maxlen == 0 or step == options.steps:
            with torch.no_grad():
                print(step, np.mean(history, 0).round(2), losses(net, unseen).numpy().round(2))
            save(checkpoint, step, net, optimiser)
            export(net, unseen[0], options.output)


if __name__ == "__main__":
    main()
