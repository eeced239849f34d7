"""Everything that a trainer needs in order to go on exactly where it stopped."""

from collections.abc import Mapping
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, distributed

from hanmo.core.files import replacing
from hanmo.gan.run import opening, saving
from hanmo.gan.trainer import Trainer


def gather_state(trainer: Trainer) -> dict[str, Tensor]:
    """Every process must call this, as each has its own pools."""
    state = dict(trainer.state_dict())
    pools = [state.pop("pools")]
    if trainer.team.size > 1:
        pools = [torch.empty_like(trainer.pools) for _ in range(trainer.team.size)]
        distributed.all_gather(pools, trainer.pools)
    state["pools"] = torch.stack(pools)
    for networks, optimiser in trainer.optimisers.items():
        for number, values in optimiser.state_dict()["state"].items():
            state |= {f"optimiser.{networks}.{number}.{k}": value for k, value in values.items()}
    return state


def restore(trainer: Trainer, path: Path) -> None:
    with opening(path):
        state = load_file(path)
        for networks, optimiser in trainer.optimisers.items():
            stored = optimiser.state_dict()
            weights = optimiser.param_groups[0]["params"]
            for name, value in within(state, f"optimiser.{networks}.").items():
                number, kind = name.split(".")
                weight = weights[int(number)]  # fused steps need moments laid out as their weights
                laid_out = torch.empty_like(weight).copy_(value) if value.ndim else value.clone()
                stored["state"].setdefault(int(number), {})[kind] = laid_out
            optimiser.load_state_dict(stored)
        state["pools"] = state["pools"][trainer.team.rank]
        trainer.load_state_dict({k: v for k, v in state.items() if not k.startswith("optimiser.")})


def save(state: Mapping[str, Tensor], path: Path, step: int, seconds: float) -> None:
    plain = {name: value.cpu().contiguous() for name, value in state.items()}
    with replacing(path) as draft, saving():
        save_file(plain, draft, {"step": str(step), "seconds": str(seconds)})


def within(state: Mapping[str, Tensor], prefix: str) -> dict[str, Tensor]:
    return {k.removeprefix(prefix): value for k, value in state.items() if k.startswith(prefix)}
