"""Draw characters with a trained generator."""

from collections.abc import Mapping
from typing import cast

import numpy as np
import torch
from safetensors.torch import load_file
from torch import Tensor

from hanmo.core.data import Array
from hanmo.core.errors import HanmoError
from hanmo.core.progress import Progress, silent
from hanmo.gan.batches import as_images
from hanmo.gan.checkpoint import within
from hanmo.gan.devices import tune
from hanmo.gan.methods import build
from hanmo.gan.networks.layers import Generator
from hanmo.gan.run import CHECKPOINT, Run, opening
from hanmo.gan.settings import Settings
from hanmo.ink.squares import evenly

BATCH = 8
REFERENCES = 20  # of the target's training images, from which FUNIT takes its style


class Drawer:
    def __init__(self, settings: Settings, device: torch.device) -> None:
        self.method, self.device = build(settings, fonts=2), device
        del self.method.critics, self.method.generators[1:]
        self.generator = cast(Generator, self.method.generators[0]).to(device).eval()
        tune(self.generator, device, bf16=False)

    def load(self, weights: Mapping[str, Tensor]) -> None:
        self.generator.load_state_dict(weights)

    @torch.no_grad()
    def draw(self, source: Array, target: Array, progress: Progress = silent) -> Array:
        """The source's squares, in the font of which `target` holds training images."""
        channels = self.method.settings.channels
        references = as_images(
            target[evenly(range(len(target)), REFERENCES)], channels, self.device
        )
        translate = self.generator.imitating(references)
        drawn = np.empty_like(source)
        for start in range(0, len(source), BATCH):
            part = source[start : start + BATCH]
            whole = np.resize(part, (BATCH, *part.shape[1:]))  # so that all are rounded alike
            images = translate(self.method.expanded(as_images(whole, channels, self.device)))
            grey = (127.5 * (images[: len(part)].mean(1) + 1)).round().clamp(0, 255)
            drawn[start : start + BATCH] = grey.byte().cpu().numpy()
            progress("Drawing", start + len(part), len(source))
        return drawn


def drawer_of(run: Run, device: torch.device, step: int | None = None) -> Drawer:
    """The run's latest generator, or the one that it kept at this step."""
    history, latest = run.history(), run.done()[0]
    if not latest:
        raise HanmoError(f"{run.path} has no checkpoint yet; run its hanmo train command again.")
    if step not in (None, latest, *history):
        kept = ", ".join(map(str, sorted({*history, latest})))
        raise HanmoError(f"{run.path} kept no generator at step {step}; choose one of {kept}.")
    drawer = Drawer(run.settings, device)
    path = history.get(step or latest, run.path / CHECKPOINT)
    with opening(path):
        state = load_file(path)
        drawer.load(within(state, "average.") or within(state, "method.generators.0.") or state)
    return drawer
