"""Everything that decides what a run learns, and the presets that fill it in."""

import math
from dataclasses import asdict, dataclass, replace
from typing import Any

from hanmo.core.errors import HanmoError


@dataclass(frozen=True, slots=True)
class Settings:
    """The defaults are those of SGCE-Font's released code. `docs/training.md` explains each."""

    method: str = "sgce"
    preset: str = "paper"
    paired: bool = False
    follow: str = "code"
    skeleton: bool = False
    skeleton_loss: str = "soft"
    seed: int = 0
    processes: int = 1
    batch: int = 4  # for each process
    size: int = 128
    channels: int = 3
    width: int = 64
    blocks: int = 9
    rate: float = 2e-4
    weight_decay: float = 0.0
    decay_share: float = 0.5  # of the steps, at the end, over which the rate falls to zero
    average: float = 0.0  # how much of the moving average of the weights is kept at each step
    pool: int = 50
    cycle_weight: float = 1.0
    skeleton_weight: float = 0.001
    paired_weight: float = 10.0

    @property
    def inputs(self) -> int:
        return self.channels + self.skeleton

    @property
    def description(self) -> str:
        skeleton = "" if self.skeleton == (self.method == "sgce") else " with SGCE"
        if self.method == "sgce" and not self.skeleton:
            skeleton = " without its skeleton"
        text = ", as in the paper's text" if self.follow == "text" else ""
        supervision = "paired" if self.paired else "unpaired"
        return f"{self.method}{skeleton}{text}, {self.preset} preset, {supervision}"


_CYCLEGAN: dict[str, Any] = {"cycle_weight": 10.0, "batch": 1}
_OWN_RATE: dict[str, Any] = {"rate": 1e-4, "weight_decay": 1e-4, "pool": 0}
PUBLISHED: dict[str, dict[str, Any]] = {
    "sgce": {"skeleton": True},
    "cyclegan": _CYCLEGAN,
    "strokegan": _CYCLEGAN | {"batch": 2},
    "sqgan": _CYCLEGAN,
    "skegan": _CYCLEGAN,
    "ugatit": _CYCLEGAN | _OWN_RATE | {"blocks": 4},
    "attentiongan": _CYCLEGAN | {"batch": 4, "decay_share": 0.0},
    "funit": _OWN_RATE
    | {"batch": 64, "blocks": 2, "decay_share": 0.0, "average": 0.999, "cycle_weight": 0.1},
}
PUBLISHED_STEPS = {"ugatit": 1_000_000, "funit": 100_000}
PUBLISHED_EPOCHS = {"attentiongan": 60}
EPOCHS = 200

_FAST: dict[str, Any] = {
    "size": 64,
    "channels": 1,
    "width": 24,
    "batch": 4,
    "rate": 4e-4,
    "decay_share": 0.5,
    "average": 0.99,
}
_FAST_CYCLE: dict[str, Any] = {"blocks": 6, "cycle_weight": 10.0, "skeleton_weight": 1.0}
_FAST_PAIRED: dict[str, Any] = {
    "batch": 8,
    "rate": 1e-3,
    "decay_share": 0.8,
    "cycle_weight": 0.0,
    "pool": 0,
}
_FAST_OTHERS: dict[str, dict[str, Any]] = {
    "ugatit": {"width": 16},
    "funit": {"width": 16, "cycle_weight": 10.0},
}
FAST_STEPS = 6000

CHOICES = {
    "method": tuple(PUBLISHED),
    "preset": ("paper", "fast"),
    "follow": ("code", "text"),
    "skeleton_loss": ("soft", "straight-through", "none"),
}
RANGES = {
    "seed": (0, 2**32 - 1),
    "batch": (1, 4096),
    "size": (32, 512),
    "width": (4, 256),
    "blocks": (1, 64),
    "rate": (1e-9, 1e6),
    "cycle_weight": (0, 1e6),
    "skeleton_weight": (0, 1e6),
    "paired_weight": (0, 1e6),
}


def choose(method: str, preset: str, paired: bool, **changes: Any) -> Settings:
    """A method's preset, with these changes."""
    values = dict(PUBLISHED.get(method, {}))
    if preset == "fast":
        cycle = _FAST_CYCLE | (_FAST_PAIRED if paired else {})
        values |= _FAST | _FAST_OTHERS.get(method, cycle)
    if changes.get("follow") == "text":
        values["cycle_weight"] = values.get("cycle_weight") or Settings().cycle_weight
    return checked(replace(Settings(method, preset, paired), **values | changes))


def checked(settings: Settings) -> Settings:
    for name, value in asdict(settings).items():
        if name in CHOICES and value not in CHOICES[name]:
            raise HanmoError(f"{flag(name)} cannot be {value}; choose {', '.join(CHOICES[name])}.")
        if name in RANGES and not RANGES[name][0] <= value <= RANGES[name][1]:
            low, high = RANGES[name]
            raise HanmoError(f"{flag(name)} cannot be {value}; choose from {low:,} to {high:,.0f}.")
    if settings.size % 16:
        raise HanmoError(f"--size cannot be {settings.size}; choose a multiple of 16.")
    if settings.follow == "text" and settings.method != "sgce":
        raise HanmoError("--follow text is the text of SGCE-Font's paper; use --method sgce.")
    one_way = settings.paired and settings.follow == "code" and settings.method != "ugatit"
    if not settings.cycle_weight and not one_way and settings.method != "funit":
        raise HanmoError(
            "--cycle-weight cannot be 0 here, as the method needs its cycle; raise it."
        )
    return settings


def usual_steps(settings: Settings, epoch: int) -> int:
    """How long the preset trains, where `epoch` is the size of the larger set."""
    if settings.preset == "fast":
        return FAST_STEPS
    epochs = PUBLISHED_EPOCHS.get(settings.method, EPOCHS)
    by_epochs = math.ceil(epochs * epoch / (settings.batch * settings.processes))
    return PUBLISHED_STEPS.get(settings.method, by_epochs)


def rate_at(settings: Settings, step: int, steps: int) -> float:
    """The learning rate when `step` of the `steps` are done."""
    return settings.rate * min(1, (steps - step) / max(settings.decay_share * steps, 1))


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")
