"""U-GAT-IT: a cycle with attention in every network."""

import torch
from torch import Tensor, nn

from hanmo.gan.batches import Side
from hanmo.gan.methods.cycle import Cycle, surprise
from hanmo.gan.methods.method import Losses, squares, summed
from hanmo.gan.networks.ugatit import BlendedNorm, UgatitCritic, UgatitGenerator
from hanmo.gan.settings import Settings

CAM_WEIGHT = 1000


class Ugatit(Cycle):
    critics_first = True
    identity_share = 1.0

    def generator(self, s: Settings) -> nn.Module:
        light = s.preset == "fast"
        return UgatitGenerator(s.inputs, s.channels, s.width, s.blocks, s.size, light)

    def critic(self, s: Settings) -> nn.Module:
        return UgatitCritic(s.channels, s.width, s.size)

    def fooling(self, critic: nn.Module, fake: Tensor, origin: Side) -> Losses:
        return summed({"adversarial": squares(scores, 1)} for scores in critic(fake))

    def judging(self, critic: nn.Module, real: Side, fake: Tensor) -> Losses:
        pairs = zip(critic(real.images), critic(fake), strict=True)
        return summed({"critic": squares(true, 1) + squares(false, 0)} for true, false in pairs)

    def attending(self, translated: list[Tensor], same: list[Tensor]) -> Losses:
        return {"cam": CAM_WEIGHT * (surprise(translated[1]) + surprise(-same[1]))}

    @torch.no_grad()
    def constrain(self) -> None:
        for layer in self.generators.modules():
            if isinstance(layer, BlendedNorm):
                layer.rho.clamp_(0, 1)
