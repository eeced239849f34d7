"""FUNIT: one generator for all fonts. `source` holds its content images and `target` its styles."""

from collections.abc import Iterable

import torch
from torch import Tensor, nn
from torch.nn.functional import relu

from hanmo.gan.batches import Batch
from hanmo.gan.methods.method import Losses, Method, distance
from hanmo.gan.networks.funit import FunitCritic, FunitGenerator
from hanmo.gan.settings import Settings

PENALTY_WEIGHT = 10


class Funit(Method):
    critics_first = True
    penalises_slope = True

    def __init__(self, settings: Settings, fonts: int) -> None:
        super().__init__(settings, fonts)
        s = settings
        self.generators = nn.ModuleList([FunitGenerator(s.inputs, s.channels, s.width, s.blocks)])
        self.critics = nn.ModuleList([FunitCritic(s.channels, s.width, fonts)])
        if s.preset == "fast":
            return  # from Kaiming's weights, the critic's scores start in the hundreds
        for layer in self.modules():
            if isinstance(layer, nn.Conv2d | nn.Linear):
                nn.init.kaiming_normal_(layer.weight)
                if layer.bias is not None:
                    nn.init.zeros_(layer.bias)

    def optimiser(self, parameters: Iterable[Tensor], fused: bool) -> torch.optim.Optimizer:
        if self.settings.preset == "fast":  # at its rate, RMSprop makes the critic diverge
            return super().optimiser(parameters, fused)
        return torch.optim.RMSprop(parameters, weight_decay=self.settings.weight_decay)

    def forge(self, batch: Batch) -> list[Tensor]:
        return list(self.generators[0](self.expanded(batch.source), batch.target.images))

    def generator_losses(self, batch: Batch) -> tuple[Losses, list[Tensor]]:
        content, style, critic = batch.source, batch.target, self.critics[0]
        forged, same = self.generators[0](self.expanded(content), style.images, content.images)
        losses: Losses = {}
        for fake, real in ((forged, style), (same, content)):
            scores, features = critic(fake, real.fonts)
            with torch.no_grad():
                _, real_features = critic(real.images, real.fonts)
            losses["adversarial"] = losses.get("adversarial", 0) - scores.float().mean() / 2
            losses["features"] = losses.get("features", 0) + distance(features, real_features)
        losses["reconstruction"] = self.settings.cycle_weight * distance(same, content.images)
        losses |= self.skeleton_term(same, content) | self.paired_term(forged, batch)
        return losses, [forged]

    def critic_losses(self, batch: Batch, fakes: list[Tensor]) -> Losses:
        real, fonts = batch.target.images.detach().requires_grad_(), batch.target.fonts
        true, false = (self.critics[0](images, fonts)[0].float() for images in (real, fakes[0]))
        (slope,) = torch.autograd.grad(true.mean(), real, create_graph=True)
        return {
            "critic": relu(1 - true).mean() + relu(1 + false).mean(),
            "critic_penalty": PENALTY_WEIGHT * slope.square().sum() / len(real),
        }
