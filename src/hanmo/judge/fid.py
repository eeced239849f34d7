"""The Fréchet Inception distance."""

import hashlib
import io
from pathlib import Path

import timm
import torch
from torch import Tensor, nn
from torch.nn.functional import interpolate
from torch_fidelity import FeatureExtractorInceptionV3
from torch_fidelity.metric_fid import fid_features_to_statistics, fid_statistics_to_metric

from hanmo.core.data import Array
from hanmo.core.errors import HanmoError
from hanmo.core.progress import Progress

TIMM_MODEL = "inception_v3.tv_in1k"
STANDARD_FILE = "pt_inception-2015-12-05-6726825d.pth"
STANDARD_SHA256 = "6726825d0af5f729cebd5821db510b11b1cfad8faad88a03f1befd49fb9129b2"
STANDARD_BYTES = 2**27  # at most
BATCH = 8


class Inception:
    """Inception-v3 with the standard FID weights if their file is given, or else with timm's."""

    def __init__(self, weights: Path | None, device: torch.device) -> None:
        self.name = f"timm/{TIMM_MODEL}" if weights is None else "standard"
        self.device, self.standard = device, weights is not None
        network = _from_timm() if weights is None else _from_file(weights)
        self.network = network.eval().to(device, memory_format=torch.channels_last)  # type: ignore[call-overload]

    @torch.no_grad()
    def statistics(self, pixels: Array, stage: str, progress: Progress) -> dict[str, Array]:
        features = torch.empty(len(pixels), 2048, dtype=torch.float64)
        for start in range(0, len(pixels), BATCH):
            grey = torch.tensor(pixels[start : start + BATCH, None], device=self.device)
            features[start : start + BATCH] = self._features(grey.expand(-1, 3, -1, -1)).cpu()
            progress(stage, start + len(grey), len(pixels))
        return fid_features_to_statistics(features)

    def _features(self, images: Tensor) -> Tensor:
        if self.standard:
            return self.network(images)[0]
        resized = interpolate(images / 127.5 - 1, 299, mode="bilinear")
        return self.network(resized.contiguous(memory_format=torch.channels_last))


def frechet(first: dict[str, Array], second: dict[str, Array]) -> float:
    (distance,) = fid_statistics_to_metric(first, second, verbose=False).values()
    return max(distance, 0.0)


def _from_timm() -> nn.Module:
    try:
        return timm.create_model(TIMM_MODEL, pretrained=True, num_classes=0)
    except (OSError, RuntimeError) as error:
        raise HanmoError(
            f"FID's weights, timm/{TIMM_MODEL}, could not be fetched from Hugging Face; "
            "go online once, or use --inception FILE or --no-fid."
        ) from error


def _from_file(path: Path) -> nn.Module:
    """The file is a pickle, so nothing but the published bytes is ever opened."""
    with path.open("rb") as file:
        data = file.read(STANDARD_BYTES)
    if hashlib.sha256(data).hexdigest() != STANDARD_SHA256:
        raise HanmoError(f"{path} is not the standard FID weights; give {STANDARD_FILE}, whole.")
    return FeatureExtractorInceptionV3("standard", ["2048"], io.BytesIO(data))
