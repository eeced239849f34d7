"""CycleGAN, and the methods that add to it: SGCE-Font, StrokeGAN, SQ-GAN, SkeGAN and AttentionGAN.

In the papers' names, `generators` are G: X→Y and F: Y→X, and `critics` are D_Y and D_X.
"""

from collections.abc import Callable

from torch import Tensor, nn
from torch.nn.functional import softplus

from hanmo.gan.batches import Batch, Side
from hanmo.gan.methods.method import Losses, Method, distance, squares, summed
from hanmo.gan.methods.tasks import TASKS, Task
from hanmo.gan.networks.cyclegan import AttentionGenerator, PatchGAN, ResnetGenerator
from hanmo.gan.networks.layers import InstanceNorm
from hanmo.gan.settings import Settings
from hanmo.gan.texture import texture_loss

MATCHING_WEIGHT = 2.5  # for each of the critic's four hidden layers
TEXTURE_WEIGHT = 5


class Cycle(Method):
    """With a cycle weight of 0 nothing needs the way back, so F and D_X are left out."""

    network: Callable[..., nn.Module] = ResnetGenerator
    identity_share = 0.5  # of the cycle weight

    def __init__(self, settings: Settings, fonts: int) -> None:
        super().__init__(settings, fonts)
        ways = range(2 if settings.cycle_weight else 1)
        self.generators = nn.ModuleList(self.generator(settings) for _ in ways)
        self.critics = nn.ModuleList(self.critic(settings) for _ in ways)

    def generator(self, s: Settings) -> nn.Module:
        norm = InstanceNorm if s.cycle_weight else nn.BatchNorm2d  # one way, it sees one font
        return initialised(self.network(s.inputs, s.channels, s.width, s.blocks, norm))

    def critic(self, s: Settings) -> nn.Module:
        return initialised(Critic(PatchGAN(s.channels, s.width), TASKS.get(s.method, Task)(s)))

    def forge(self, batch: Batch) -> list[Tensor]:
        sides = zip(self.generators, (batch.source, batch.target), strict=False)
        return [generator(self.expanded(side))[0] for generator, side in sides]

    def generator_losses(self, batch: Batch) -> tuple[Losses, list[Tensor]]:
        if len(self.generators) == 1:
            return self._one_way(batch)
        (g, f), (d_y, d_x) = self.generators, self.critics
        x, y = self.expanded(batch.source), self.expanded(batch.target)
        to_y, same_y = self.passes(g, x, y)
        to_x, same_x, back_x = self.passes(f, y, x, self.expanded(to_y[0]))
        back_y = g(self.expanded(to_x[0]))
        terms = [
            self.fooling(d_y, to_y[0], batch.source),
            self.fooling(d_x, to_x[0], batch.target),
            self.returning(batch.source, back_x[0], same_x[0]),
            self.returning(batch.target, back_y[0], same_y[0]),
            self.attending(to_y, same_y),
            self.attending(to_x, same_x),
            self.paired_term(to_y[0], batch),
        ]
        return summed(terms), [to_y[0], to_x[0]]

    def _one_way(self, batch: Batch) -> tuple[Losses, list[Tensor]]:
        """The true character takes the place of the round trip, in pixels and in D_Y's features."""
        assert batch.truth is not None
        (fake,), critic = self.forge(batch), self.critics[0]
        features, task = critic(fake, batch.source)
        true_features = critic(batch.truth.images)[0]
        matching = sum(map(distance, features[:4], (f.detach() for f in true_features)))
        losses = {"adversarial": squares(features[-1], 1), "features": MATCHING_WEIGHT * matching}
        losses["texture"] = TEXTURE_WEIGHT * texture_loss(fake, batch.truth.images)
        losses |= self.paired_term(fake, batch) | self.skeleton_term(fake, batch.truth)
        return losses | task, [fake]

    def critic_losses(self, batch: Batch, fakes: list[Tensor]) -> Losses:
        return summed(map(self.judging, self.critics, (batch.target, batch.source), fakes))

    def fooling(self, critic: nn.Module, fake: Tensor, origin: Side) -> Losses:
        features, task = critic(fake, origin)
        return {"adversarial": squares(features[-1], 1), **task}

    def judging(self, critic: nn.Module, real: Side, fake: Tensor) -> Losses:
        features, task = critic(real.images, real)
        loss = 0.5 * (squares(features[-1], 1) + squares(critic(fake)[0][-1], 0))
        return {"critic": loss} | {f"critic_{name}": term for name, term in task.items()}

    def returning(self, real: Side, back: Tensor, same: Tensor) -> Losses:
        weight = self.settings.cycle_weight
        return {
            "cycle": weight * distance(back, real.images),
            "identity": self.identity_share * weight * distance(same, real.images),
            **self.skeleton_term(back, real),
        }

    def attending(self, translated: list[Tensor], same: list[Tensor]) -> Losses:
        """Terms on what else a generator gave out, for a source input and an identity input."""
        return {}


class AttentionGAN(Cycle):
    network = AttentionGenerator


class PaperText(Cycle):
    """SGCE-Font as its paper words it: batch norm, log losses, and only the trip X→Y→X."""

    def generator(self, s: Settings) -> nn.Module:
        return initialised(ResnetGenerator(s.inputs, s.channels, s.width, s.blocks, nn.BatchNorm2d))

    def critic(self, s: Settings) -> nn.Module:
        return initialised(PatchGAN(s.channels, s.width, nn.BatchNorm2d))

    def forge(self, batch: Batch) -> list[Tensor]:
        forged = self.generators[0](self.expanded(batch.source))[0]
        return [forged, self.generators[1](self.expanded(forged))[0]]

    def generator_losses(self, batch: Batch) -> tuple[Losses, list[Tensor]]:
        forged, back = fakes = self.forge(batch)
        terms = [
            *(
                {"adversarial": surprise(critic(fake)[-1])}
                for critic, fake in zip(self.critics, fakes, strict=True)
            ),
            {"cycle": self.settings.cycle_weight * distance(back, batch.source.images)},
            self.skeleton_term(back, batch.source),
            self.paired_term(forged, batch),
        ]
        return summed(terms), fakes

    def judging(self, critic: nn.Module, real: Side, fake: Tensor) -> Losses:
        return {"critic": surprise(critic(real.images)[-1]) + surprise(-critic(fake)[-1])}


class Critic(nn.Module):
    def __init__(self, body: nn.Module, task: Task) -> None:
        super().__init__()
        self.body, self.task = body, task

    def forward(self, images: Tensor, known: Side | None = None) -> tuple[list[Tensor], Losses]:
        features = self.body(images)
        return features, self.task(self.body, images, features, known) if known else {}


def surprise(logits: Tensor) -> Tensor:
    """The mean of −log σ(logit)."""
    return softplus(-logits.float()).mean()


def initialised(network: nn.Module) -> nn.Module:
    for layer in network.modules():
        if isinstance(layer, nn.Conv2d | nn.ConvTranspose2d | nn.Linear):
            nn.init.normal_(layer.weight, 0, 0.02)
            if layer.bias is not None:
                nn.init.zeros_(layer.bias)
    return network
