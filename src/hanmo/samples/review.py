"""A page laid flat with a box around each character, for a person to check and mend."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image

from hanmo.core.data import Sample
from hanmo.core.progress import Progress
from hanmo.samples.folder import save_sample
from hanmo.samples.listing import File
from hanmo.samples.page.errors import PageError
from hanmo.samples.page.finder import PX_PER_EM
from hanmo.samples.page.read import read_photo
from hanmo.samples.pages import USUAL_COUNT, cutout_of, reader_of
from hanmo.samples.scale import to_one_scale

LONGEST_PX, MOST_ZOOM = 3200, 4
MARGIN = 1.5 * PX_PER_EM  # around the writing


@dataclass(frozen=True, slots=True, eq=False)
class Box:
    """`edges` are left, top, right and bottom on its page's picture, and `picture` is its ink.

    With no `fault`, it is taken for `character`.
    """

    character: str
    edges: tuple[int, ...]
    fault: str
    picture: Path
    sample: Sample


@dataclass(frozen=True, slots=True, eq=False)
class PageReview:
    """Page `index` of the file `source`. With a `problem`, its picture is the photo as it came.

    Otherwise `corner` says where the picture was cut from the whole flat page.
    """

    source: Path
    index: int
    picture: Path
    size: tuple[int, int]
    px_per_em: float | None
    boxes: tuple[Box, ...]
    problem: str = ""
    corner: tuple[int, ...] | None = None


def review_page(
    file: File, data: bytes, index: int, wording: str, folder: Path, progress: Progress
) -> PageReview:
    photo, picture = reader_of(file).decode_page(data, file.source, index), folder / "page.jpg"
    folder.mkdir()
    try:
        reading = read_photo(photo, wording, progress)
    except PageError as error:
        image = Image.fromarray(photo)
        image.thumbnail((LONGEST_PX, LONGEST_PX))
        image.save(picture, quality=88)
        return PageReview(file.location, index, picture, image.size, None, (), str(error))
    found = [finding for finding in reading.findings if finding.rejected or not finding.fault]
    corners = np.concatenate([finding.lifted.bounds for finding in found])
    low = np.maximum(corners.min(0) - MARGIN, 0).astype(int)
    high = np.minimum(corners.max(0) + MARGIN, reading.view.size).astype(int)
    zoom = min(MOST_ZOOM, LONGEST_PX / max(reading.view.size))
    view = reading.view.zoomed(zoom, (slice(low[1], high[1]), slice(low[0], high[0])))
    Image.fromarray(view.colours()).save(picture, quality=88)

    kept = [finding for finding in found if not finding.fault]
    rest = [finding for finding in found if finding.fault]
    cutouts = [cutout_of(f, file.source, max(len(kept), USUAL_COUNT)) for f in kept + rest]
    samples = to_one_scale(cutouts[: len(kept)], True) + to_one_scale(cutouts, True)[len(kept) :]
    by_finding, boxes = dict(zip(kept + rest, samples, strict=True)), []
    for number, finding in enumerate(found):
        sample, path = by_finding[finding], folder / f"{number}.png"
        save_sample(sample, path, sample.px_per_em)
        edges = tuple(np.rint(zoom * (finding.lifted.bounds - low)).astype(int).ravel().tolist())
        boxes.append(Box(finding.character, edges, finding.fault, path, sample))
    scales = [(b.edges[2] - b.edges[0]) * b.sample.px_per_em / b.sample.ink.shape[1] for b in boxes]
    scale, corner = float(np.median(scales)), tuple(np.rint(zoom * low).astype(int).tolist())
    return PageReview(file.location, index, picture, view.size, scale, tuple(boxes), "", corner)
