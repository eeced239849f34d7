"""Where networks run, alone or under `torchrun`, and how to run them fastest there."""

import ctypes
import os
import platform
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import loky
import torch
from torch import distributed, nn

from hanmo.core.errors import HanmoError
from hanmo.gan.networks.layers import Conv, Doubling, Halving, InstanceNorm

M_TRIM_THRESHOLD, M_MMAP_MAX = -1, -4  # glibc's mallopt


def find_device(name: str | None) -> torch.device:
    """The named device, or else the best there is. Under `torchrun`, each process has its GPU."""
    counts = {"cuda": torch.cuda.device_count(), "mps": int(torch.mps.is_available()), "cpu": 1}
    there = [kind for kind, count in counts.items() if count]
    kind, _, number = (name or there[0]).partition(":")
    if kind == "cuda":
        number = number or os.environ.get("LOCAL_RANK", "0")
    if (number or "0") not in map(str, range(counts.get(kind, 0))):
        missing = f"{kind}:{number}" if number and counts.get(kind) else name
        raise HanmoError(f"There is no device {missing} here; choose {' or '.join(there)}.")
    return torch.device(kind, int(number)) if kind == "cuda" else torch.device(kind)


def has_fast_bf16(device: torch.device) -> bool:
    if device.type == "cuda":
        return torch.cuda.get_device_capability(device) >= (8, 0)
    features = torch.cpu.get_capabilities() if device.type == "cpu" else {}
    native = features.get("amx_bf16") or features.get("avx512_bf16")
    return bool(native and torch.ops.mkldnn._is_mkldnn_bf16_supported())  # oneDNN may be held back


def tune(network: nn.Module, device: torch.device, bf16: bool) -> None:
    """Make a network faster on its device without changing what it computes."""
    if device.type == "mps":
        return
    network.to(memory_format=torch.channels_last)
    if device.type == "cuda":
        torch.backends.cudnn.benchmark = True
        return
    torch.set_num_threads(min(torch.get_num_threads(), loky.cpu_count()))  # a container's limit
    # Winograd's transforms magnify rounding errors too much for bf16.
    kinds = (InstanceNorm,) if bf16 else (InstanceNorm, Conv, Halving, Doubling)
    for layer in network.modules():
        if isinstance(layer, kinds):
            layer.shortcut = True


@contextmanager
def keeping_freed_memory() -> Iterator[None]:
    """glibc returns large blocks to the system, which must then clear them again at every step."""
    if platform.libc_ver()[0] != "glibc":
        yield
        return
    libc = ctypes.CDLL(None)
    libc.mallopt(M_MMAP_MAX, 0)
    libc.mallopt(M_TRIM_THRESHOLD, -1)
    try:
        yield
    finally:
        libc.mallopt(M_MMAP_MAX, 65536)  # its defaults
        libc.mallopt(M_TRIM_THRESHOLD, 128 * 1024)
        libc.malloc_trim(0)


@dataclass(frozen=True, slots=True)
class Team:
    """This process's place among those that train one run."""

    rank: int = 0
    size: int = 1

    def follow(self, choice: bool, device: torch.device) -> bool:
        """Wait for the first process, and take its choice."""
        if self.size == 1:
            return choice
        shared = torch.tensor(int(choice), device=device)
        distributed.broadcast(shared, 0)
        return bool(shared)


@contextmanager
def teamed(device: torch.device) -> Iterator[Team]:
    if int(os.environ.get("WORLD_SIZE", "1")) == 1:
        yield Team()
        return
    if device.type == "mps":
        raise HanmoError("Processes cannot share an MPS device; train without torchrun.")
    if device.type == "cuda":
        torch.cuda.set_device(device)
    distributed.init_process_group("nccl" if device.type == "cuda" else "gloo")
    try:
        yield Team(distributed.get_rank(), distributed.get_world_size())
    finally:
        distributed.destroy_process_group()
