"""Train the layout prior: how writers in general move the standard strokes.

    python -m tools.train_layout WORK --hands FONT... --prints FONT... [--held-out FONT...]

Each step invents a writer, by distorting one font, and predicts each of a few characters from the
others, just as `hand/layered/layout.py` will. It needs the train extra and onnx. Run it again to
resume from WORK. The shipped weights had one run with four hands held out, and a second on all,
with `--guided --steps 24000`. The fonts that they learned from are in NOTICE.
"""

import argparse
from collections import deque
from functools import cache
from pathlib import Path

import numpy as np
import torch
from torch import nn
from torch.nn import functional as F

from hanmo.core.files import replacing
from hanmo.hand.layered.context import context, key_points
from hanmo.script.standard import standard
from hanmo.script.stroke_types import TYPES
from tools.checkpoints import resume, save
from tools.layout_data import fitted

WEIGHTS = Path(__file__).parents[1] / "src/hanmo/hand/layered/layout.onnx"
WIDTH, HEADS, DEPTH = 112, 4, 3
KEYS, BASES, TRAITS = 13, 64, 24
HAND_CHARACTERS, PRINT_CHARACTERS = 600, 330
SAMPLE_COUNTS = (7, 25, 25, 25, 25, 50, 50, 130)


class Block(nn.Module):
    """Attention among one character's strokes, biased by how each pair lies."""

    def __init__(self):
        super().__init__()
        self.ask = nn.Sequential(nn.LayerNorm(WIDTH), nn.Linear(WIDTH, 3 * WIDTH))
        self.bias = nn.Sequential(nn.Linear(10, 16), nn.ReLU(), nn.Linear(16, HEADS))
        self.tell = nn.Linear(WIDTH + 10 * HEADS, WIDTH)
        self.think = nn.Sequential(
            nn.LayerNorm(WIDTH), nn.Linear(WIDTH, 2 * WIDTH), nn.SiLU(), nn.Linear(2 * WIDTH, WIDTH)
        )

    def forward(self, x, pairs, slots, padding, rows):
        asked = self.ask(x)[slots].unflatten(2, (3, HEADS, -1)).permute(2, 0, 3, 1, 4)
        logits = asked[0] @ asked[1].transpose(2, 3) / 5 + 3 * self.bias(pairs).permute(0, 3, 1, 2)
        weights = (logits + padding[:, None, None]).softmax(3)
        heard = torch.cat(
            [(weights @ asked[2]).transpose(1, 2), weights.transpose(1, 2) @ pairs], 3
        )
        x = x + self.tell(heard.flatten(2).flatten(0, 1)[rows])
        return x + self.think(x)


class Prior(nn.Module):
    """For each stroke: its usual key points, the ways that writers move them, and its traits."""

    def __init__(self):
        super().__init__()
        self.embed = nn.Linear(context(standard("永"))["strokes"].shape[1], WIDTH)
        self.kind = nn.Embedding.from_pretrained(0.3 * torch.randn(len(TYPES), WIDTH), freeze=False)
        self.blocks = nn.ModuleList(Block() for _ in range(DEPTH))
        self.norm = nn.LayerNorm(WIDTH)
        self.usual, self.bases = nn.Linear(WIDTH, 2 * KEYS), nn.Linear(WIDTH, 2 * KEYS * BASES)
        self.traits = nn.Linear(WIDTH, 2 * TRAITS)
        self.affine = nn.Parameter(torch.tensor([0.1, 0.03, 0.03, 0.03]))
        self.whitening = nn.Parameter(0.6 * torch.eye(2 * KEYS) - 0.03 * torch.eye(2).tile(13, 13))

    def forward(self, keys, types, strokes, pairs, slots, padding, rows):
        x = self.embed(strokes) + self.kind(types)
        for block in self.blocks:
            x = block(x, pairs, slots, padding, rows)
        x = self.norm(x)
        whole = torch.cat([torch.ones_like(strokes[:, :1]), strokes[:, -3:]], 1) * self.affine
        linear = (keys[..., None] * whole[:, None, None]).flatten(2)
        linear = (linear[:, :, None, None] * torch.eye(2)[..., None]).flatten(3).flatten(1, 2)
        bases = torch.cat([0.006 * self.bases(x).unflatten(1, (2 * KEYS, -1)), linear], 2)
        usual = keys.flatten(1) + 0.02 * self.usual(x)
        return usual, bases, 0.5 * self.traits(x).unflatten(1, (2, -1)), 40 * self.whitening


class OneCharacter(nn.Module):
    def __init__(self, prior):
        super().__init__()
        self.prior = prior

    def forward(self, keys, types, strokes, pairs):
        rows = torch.ones_like(types).cumsum(0) - 1
        return self.prior(keys, types, strokes, pairs[None], rows[None], 0.0 * rows[None], rows)


@cache
def inputs(character):
    return context(standard(character))


def batch(characters):
    """The network's arguments, with strokes end to end, and the character that owns each."""
    parts = [inputs(character) for character in characters]
    counts = np.array([len(part["types"]) for part in parts])
    used = np.arange(counts.max()) < counts[:, None]
    pairs = np.zeros((*used.shape, counts.max(), 10), np.float32)
    for table, part, count in zip(pairs, parts, counts, strict=True):
        table[:count, :count] = part["pairs"]
    arrays = [
        np.concatenate([part[name] for part in parts]) for name in ("keys", "types", "strokes")
    ]
    arrays += [pairs, (used.cumsum().reshape(used.shape) - 1), np.float32(-1e4) * ~used]
    return [torch.from_numpy(a) for a in (*arrays, np.flatnonzero(used), np.nonzero(used)[0])]


def predicted(outputs, owner, written, trust):
    """Each character from all the others: by regression alone, and with the writer's habits."""
    usual, bases, traits, whitening = outputs
    members = F.one_hot(owner).T.float()

    def centred(values):
        points = values.unflatten(1, (KEYS, -1))
        means = members @ points.mean(1) / members.sum(1, keepdim=True)
        return (points - means[owner, None]).view(values.shape)

    usual = centred(usual)
    bases = centred(bases.flatten(1)).view(bases.shape)
    rows = (
        whitening
        @ torch.cat([bases, (written - usual)[..., None]], 2)
        * trust[:, None, None].sqrt()
    )
    own = torch.stack(
        [r.flatten(0, 1).T @ r.flatten(0, 1) for r in rows.split(owner.bincount().tolist())]
    )
    others = own.sum(0) - own
    weights = torch.linalg.solve(
        others[:, :-1, :-1] + torch.eye(bases.shape[2]), others[:, :-1, -1]
    )
    placed = usual + (bases * weights[owner, None]).sum(2)

    zoom = (members @ (placed * written).sum(1) / (members @ (placed**2).sum(1)))[owner, None]
    habits = (written - zoom * placed).unflatten(1, (KEYS, 2))
    shifts = habits.mean(1, keepdim=True)
    traits = traits.transpose(0, 1)
    squares = (traits**2).sum(2, keepdim=True)
    apart = squares + squares.transpose(1, 2) - 2 * traits @ traits.transpose(1, 2)
    alike = (1 + apart.clamp(0)) ** -3 * (trust * (owner[:, None] != owner))
    alike = alike / (alike.sum(2, keepdim=True) + 0.1)
    habit = (alike[0] @ shifts[:, 0]).tile(KEYS) + alike[1] @ (habits - shifts).flatten(1)
    return placed, centred(placed + habit)


def miss(placed, written, trust):
    """Robust, so as to seek the likeliest place. Sliding along a stroke counts for less."""
    steps = torch.gradient(written.unflatten(1, (KEYS, 2)), dim=1)[0]
    error, along = (placed - written).unflatten(1, (KEYS, 2)), F.normalize(steps, dim=2)
    squared = (error**2).sum(2) - 0.7 * (error * along).sum(2) ** 2
    weights = trust[:, None] * (steps.norm(dim=2) + 0.01)
    return (torch.log1p(squared / 0.02**2) * weights).sum() / weights.sum()


class Font:
    def __init__(self, path, count, work, guided=False):
        self.characters, strokes, flaws = fitted(path, count, work, guided)
        ends = np.cumsum([len(inputs(c)["types"]) for c in self.characters])[:-1]
        self.keys = [key_points(part) for part in np.split(strokes, ends)]
        self.trust = np.split(np.exp(-3 * flaws), ends)

    def episode(self, count, random, distort=True):
        rows = random.permutation(len(self.characters))[:count]
        *arguments, owner = batch(self.characters[rows])
        written = np.concatenate([self.keys[row] for row in rows])
        if distort:
            written = invent(written, *(a.numpy() for a in (*arguments[:2], owner)), random)
        trust = np.concatenate([self.trust[row] for row in rows])
        return arguments, owner, torch.tensor(written).float().flatten(1), torch.tensor(trust)


def invent(written, form, types, owner, random):
    """Another writer: nearer to the standard or not, with a slant, ways and an unsteady hand."""
    points = form + random.choice([1, random.uniform(0.2, 1.2)]) * (written - form)
    ways, unsteady = random.uniform(0, 1, 2)
    middles = points.mean(1, keepdims=True)
    twists = random.normal(0, 0.07 * ways, (len(TYPES) + 1, 2, 2))
    twists = twists[types] + twists[-1] + random.normal(0, 0.07 * unsteady, (len(types), 2, 2))
    points = (
        points + (points - middles) @ twists + random.normal(0, 0.012 * unsteady, middles.shape)
    )
    points += np.sin(
        points @ random.normal(0, 3, (2, 6)) + random.uniform(0, 7, 6)
    ) @ random.normal(0, 0.009 * ways, (6, 2))
    points *= 1 + random.normal(0, 0.15 * ways) * (
        np.linalg.norm(points, axis=2, keepdims=True) - 0.35
    )
    slants = random.normal(0, 0.05, (2, 2)) + random.normal(
        0, 0.045 * unsteady, (owner[-1] + 1, 2, 2)
    )
    points += points @ slants[owner]
    means = np.stack([np.bincount(owner, axis) for axis in points.mean(1).T], 1)
    return points - (means / np.bincount(owner)[:, None])[owner, None]


def misses(net, episode):
    arguments, owner, written, trust = episode
    both = predicted(net(*arguments), owner, written, trust)
    return torch.stack([miss(placed, written, trust) for placed in both])


def export(net, path):
    example = inputs("永")
    sizes = {name: {0: "count"} for name in example} | {"pairs": {0: "count", 1: "count"}}
    with replacing(path) as draft:
        torch.onnx.export(
            OneCharacter(net),
            tuple(map(torch.from_numpy, example.values())),
            draft,
            input_names=list(example),
            dynamic_axes=sizes,
            dynamo=False,
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("--hands", nargs="+", type=Path, required=True)
    parser.add_argument("--prints", nargs="+", type=Path, required=True)
    parser.add_argument("--held-out", nargs="*", type=Path, default=[])
    parser.add_argument("--guided", action="store_true", help="add fits that the prior guided")
    parser.add_argument("--steps", type=int, default=10_000)
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    options = parser.parse_args()
    options.work.mkdir(exist_ok=True)
    fonts = []
    for guided in {False, options.guided}:
        fonts += [Font(path, HAND_CHARACTERS, options.work, guided) for path in options.hands] * 2
        fonts += [Font(path, PRINT_CHARACTERS, options.work, guided) for path in options.prints]
    held_out = [Font(path, HAND_CHARACTERS, options.work) for path in options.held_out]

    torch.manual_seed(0)
    net = Prior()
    optimiser = torch.optim.AdamW(
        net.parameters(), betas=(0.9, 0.99), weight_decay=0.05, fused=True
    )
    checkpoint = options.work / "layout.pt"
    first = resume(checkpoint, net, optimiser)

    random, history = np.random.default_rng(first), deque(maxlen=500)
    for step in range(first + 1, options.steps + 1):
        terms = misses(net, random.choice(fonts).episode(random.choice(SAMPLE_COUNTS), random))
        optimiser.param_groups[0]["lr"] = 1.5e-3 * min(
            step / 100, 1, 2 * (1 - step / options.steps)
        )
        optimiser.zero_grad()
        (0.3 * terms[0] + terms[1]).backward()
        nn.utils.clip_grad_norm_(net.parameters(), 1)
        optimiser.step()
        history.append(terms.tolist())
        if step % history.maxlen == 0 or step == options.steps:
            with torch.no_grad():
                unseen = [
                    misses(net, font.episode(count, np.random.default_rng(0), distort=False))
                    for count in (25, 200)
                    for font in held_out
                ]
            print(
                step,
                *np.mean(history, 0).round(3),
                *(f"{miss:.2f}" for _, miss in unseen),
                flush=True,
            )
            save(checkpoint, step, net, optimiser)
            export(net, options.output)


if __name__ == "__main__":
    main()
