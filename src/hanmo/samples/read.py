"""Read samples from any kind of source."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from hanmo.core.data import Sample, Skipped
from hanmo.core.errors import HanmoError
from hanmo.core.progress import Progress, silent
from hanmo.samples import casia, font_file, images
from hanmo.samples.cutout import Cutout
from hanmo.samples.listing import list_files, listed
from hanmo.samples.pictures import read_pictures
from hanmo.samples.scale import to_one_scale
from hanmo.script.charsets import is_chinese


def read_samples(
    paths: Sequence[Path], progress: Progress = silent
) -> tuple[list[Sample], list[Skipped]]:
    """Each folder, zip and font is scaled by itself; pictures named one by one go together."""
    samples: list[Sample] = []
    skipped: list[Skipped] = []
    for found in _sources(paths, progress):
        samples += to_one_scale([item for item in found if isinstance(item, Cutout)])
        skipped += [item for item in found if isinstance(item, Skipped)]
    return samples, skipped


def is_font(path: Path) -> bool:
    return path.suffix.lower() in font_file.SUFFIXES and not path.is_dir()


def require_pictures(path: Path) -> None:
    if not (path.is_dir() or path.suffix.lower() in {".zip", casia.SUFFIX, *images.SUFFIXES}):
        raise HanmoError(
            f"{path} is not a kind of file that holds samples; "
            "give a folder or zip of pictures, a font, a .gnt or a .hanmo file."
        )


def _sources(paths: Sequence[Path], progress: Progress) -> Iterator[list[Cutout | Skipped]]:
    loose = []
    for path in paths:
        if is_font(path):
            font = font_file.FontFile(path)
            yield font.cutouts(filter(is_chinese, font.characters), progress)
        elif path.suffix.lower() in images.SUFFIXES and not path.is_dir():
            loose.append(path)
        else:
            require_pictures(path)
            with listed(path) as listing:
                yield read_pictures(listing, progress)
    if loose:
        yield read_pictures(list_files(loose), progress)
