"""One training step, for every method."""

import copy
from collections.abc import Callable
from typing import Any

import numpy as np
import torch
from torch import Tensor, distributed, nn
from torch.nn.parallel import DistributedDataParallel

from hanmo.gan.batches import Batch
from hanmo.gan.devices import Team, tune
from hanmo.gan.methods import build
from hanmo.gan.methods.method import Losses
from hanmo.gan.settings import Settings


class Trainer(nn.Module):
    """Untuned, it is plain fp32 PyTorch: the path that the tuned one is held to."""

    compiled = False

    def __init__(
        self,
        settings: Settings,
        fonts: int,
        device: torch.device,
        team: Team,
        tuned: bool = True,
        bf16: bool = False,
    ) -> None:
        super().__init__()
        self.settings, self.device, self.team, self.bf16 = settings, device, team, bf16
        self.method = method = build(settings, fonts).to(device)
        self.average = copy.deepcopy(method.generators[0]) if settings.average else None
        shape = settings.channels, settings.size, settings.size
        self.pools: Tensor
        pools = torch.zeros(len(method.critics), settings.pool, *shape, device=device)
        self.register_buffer("pools", pools)
        if tuned:
            tune(method, device, bf16)
            method.merge_passes = True
        fused = tuned and device.type != "mps"
        self.optimisers = {
            name: method.optimiser(networks.parameters(), fused)
            for name, networks in method.named_children()
        }
        self.objectives = {
            "generators": self._shared(method.generators, method.generator_losses),
            "critics": self._shared(method.critics, method.critic_losses),
        }

    @property
    def generator(self) -> nn.Module:
        """The one to draw with."""
        return self.method.generators[0] if self.average is None else self.average

    def compile_networks(self) -> None:
        """Fuse their operations and, on CUDA, replay them as graphs."""
        method, self.compiled = self.method, True
        mode = "reduce-overhead" if self.device.type == "cuda" else "default"
        # A gradient penalty needs second derivatives, which compiled networks lack.
        for network in [*method.generators, *([] if method.penalises_slope else method.critics)]:
            network.compile(mode=mode, dynamic=False)
        if self.settings.skeleton_loss == "soft":
            method.skeleton_loss = torch.compile(method.skeleton_loss, mode=mode, dynamic=False)

    def step(self, batch: Batch, step: int, rate: float) -> dict[str, float]:
        """Update every network once. Returns the loss terms, averaged over the team."""
        if self.compiled:
            torch.compiler.cudagraph_mark_step_begin()
        if self.method.critics_first:
            with torch.no_grad(), self._precision():
                fakes = self.method.forge(batch)
            judged = self._train_critics(batch, fakes, step, rate)
            losses, _ = self._train_generators(batch, rate)
        else:
            losses, fakes = self._train_generators(batch, rate)
            judged = self._train_critics(batch, fakes, step, rate)
        self.method.constrain()
        self._update_average(step)

        values = torch.stack([*losses.values(), *judged.values()]).detach()
        if self.team.size > 1:
            distributed.all_reduce(values)
        return dict(zip([*losses, *judged], (values / self.team.size).tolist(), strict=True))

    def _train_generators(self, batch: Batch, rate: float) -> tuple[Losses, list[Tensor]]:
        self.method.critics.requires_grad_(False)
        with self._precision():
            losses, fakes = self.objectives["generators"](batch)
        self._descend("generators", losses, rate)
        self.method.critics.requires_grad_(True)
        return losses, fakes

    def _train_critics(self, batch: Batch, fakes: list[Tensor], step: int, rate: float) -> Losses:
        random = np.random.default_rng([self.settings.seed, 2, step, self.team.rank])
        fakes = [
            swap_with_pool(pool, fake.detach().float(), step * len(fake), random)
            for pool, fake in zip(self.pools, fakes, strict=True)
        ]
        with self._precision():
            losses = self.objectives["critics"](batch, fakes)
        self._descend("critics", losses, rate)
        return losses

    def _descend(self, networks: str, losses: Losses, rate: float) -> None:
        optimiser = self.optimisers[networks]
        optimiser.param_groups[0]["lr"] = rate
        torch.autograd.backward(sum(losses.values(), torch.zeros((), device=self.device)))
        optimiser.step()
        optimiser.zero_grad()

    @torch.no_grad()
    def _update_average(self, step: int) -> None:
        if self.average is not None:
            kept = min(self.settings.average, step / (step + 10))  # soon forget the random start
            latest = self.method.generators[0].state_dict()
            for name, value in self.average.state_dict().items():
                if value.is_floating_point():
                    value.lerp_(latest[name], 1 - kept)

    def _precision(self) -> torch.autocast:
        return torch.autocast(self.device.type, torch.bfloat16, enabled=self.bf16)

    def _shared(self, networks: nn.Module, losses: Callable[..., Any]) -> Callable[..., Any]:
        if self.team.size == 1:
            return losses
        return DistributedDataParallel(_Objective(networks, losses), broadcast_buffers=False)


class _Objective(nn.Module):
    """DDP wants one forward pass for each backward one, over the weights that it is to average."""

    def __init__(self, networks: nn.Module, losses: Callable[..., Any]) -> None:
        super().__init__()
        self.networks, self.losses = networks, losses

    def forward(self, *inputs: Any) -> Any:
        return self.losses(*inputs)


def swap_with_pool(pool: Tensor, fakes: Tensor, seen: int, random: np.random.Generator) -> Tensor:
    """Fill the pool. Once it is full, each fake has an even chance of trading with a stored one."""
    fakes = fakes.clone()
    for place, fake in enumerate(fakes, seen):
        if place < len(pool):
            pool[place] = fake
        elif len(pool) and random.random() < 0.5:
            stored = pool[int(random.integers(len(pool)))]
            fresh = fake.clone()
            fake.copy_(stored)
            stored.copy_(fresh)
    return fakes
