"""Characters from pictures, each named for what it shows, and from pen data among them."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from hanmo.core.archive import MOST_FILES
from hanmo.core.data import Sample, Skipped
from hanmo.core.errors import HanmoError
from hanmo.core.progress import Progress
from hanmo.core.workers import spread
from hanmo.samples import casia, pad
from hanmo.samples.cutout import Cutout, cut_out
from hanmo.samples.folder import is_stamped, stamped_sample
from hanmo.samples.images import SUFFIXES, decode
from hanmo.samples.listing import File, Listing, list_files
from hanmo.samples.names import is_confirmed, key, label, mark
from hanmo.samples.scale import to_one_scale
from hanmo.script.charsets import is_chinese, is_visible
from hanmo.script.marks import usual_drop

UNNAMED = "is not named for one Chinese character, as 永.png is; if it is a page, give it by itself"


def read_pictures(
    listing: Listing, progress: Progress, any_name: bool = False
) -> tuple[list[Sample], list[Skipped]]:
    """With `any_name`, each is filed under its key rather than a Chinese character."""
    skipped, pictures, pads, records = [], [], [], list[casia.Record]()
    for file in listing.files:
        suffix = file.name.suffix.lower()
        character = key(file.name) if any_name else label(file.name)
        if suffix in casia.READERS:
            records += casia.READERS[suffix](listing.fetch(file.location), file.source)
            if len(records) > MOST_FILES:
                raise HanmoError(
                    f"{file.source} brings the samples over {MOST_FILES:,}; use fewer."
                )
        elif suffix == pad.SUFFIX:
            pads.append(file)
        elif suffix not in SUFFIXES:
            if label(file.name) and suffix != ".txt":
                skipped.append(Skipped(file.source, "is not a PNG, JPEG, WebP or TIFF picture"))
            elif suffix == ".pdf":
                skipped.append(Skipped(file.source, UNNAMED))
        elif character:
            pictures.append((character, file))
        elif (sign := mark(file.name)) and is_stamped(listing.fetch(file.location)):
            pictures.append((sign, file))
        else:
            skipped.append(Skipped(file.source, UNNAMED))
    among = len(pictures) + len(records) + len(pads)
    accept = is_visible if any_name else is_chinese
    seconds = 0.004 + sum(file.size for _, file in pictures) / max(len(pictures), 1) / 8e6
    found = [
        *spread(
            partial(_from_file, listing.fetch, accept, among),
            pictures,
            "Reading",
            progress,
            seconds,
        ),
        *spread(partial(_from_record, accept, among), records, "Reading", progress, 0.003),
        *spread(partial(_from_pad, listing.fetch, among), pads, "Reading", progress, 0.015),
        *skipped,
    ]
    scaled = iter(to_one_scale([item for item in found if isinstance(item, Cutout)]))
    samples = [
        next(scaled) if isinstance(i, Cutout) else i for i in found if not isinstance(i, Skipped)
    ]
    return samples, [item for item in found if isinstance(item, Skipped)]


def read_picture(path: Path, character: str) -> Sample | Skipped:
    """One picture of any name, on its owner's word that it shows this character."""
    listing = list_files([path])
    if not listing.files or path.suffix.lower() not in SUFFIXES:
        return Skipped(str(path), "is not a PNG, JPEG, WebP or TIFF picture")
    found = _from_file(listing.fetch, is_visible, 1, (character, listing.files[0]))
    if isinstance(found, Skipped):
        return found
    sample = to_one_scale([found])[0] if isinstance(found, Cutout) else found
    return replace(
        sample, confirmed=True, drop=None if is_chinese(character) else usual_drop(character)
    )


def _from_file(
    fetch: Callable[[Any], bytes],
    accept: Callable[[str], bool],
    among: int,
    picture: tuple[str, File],
) -> Sample | Cutout | Skipped:
    character, file = picture
    data = fetch(file.location)
    found: Sample | Cutout | Skipped | None = None
    if is_stamped(data):
        found = stamped_sample(character, data, file.source, among)
    if found is None and not accept(character[0]):
        return Skipped(file.source, "is a mark whose size has been lost; read its page again")
    found = found or cut_out(character, *decode(data, file.source), file.source, among)
    if is_confirmed(file.name) and not isinstance(found, Skipped):
        return replace(found, confirmed=True)
    return found


def _from_record(
    accept: Callable[[str], bool], among: int, record: casia.Record
) -> Cutout | Skipped:
    if len(record.label) != 1 or not accept(record.label):
        return Skipped(record.source, "is not labelled with a Chinese character")
    found = cut_out(record.label, record.colours(), 1, record.source, among)
    if isinstance(found, Skipped):
        return found
    return replace(found, trajectory=record.trajectory(found.file_px))


def _from_pad(fetch: Callable[[Any], bytes], among: int, file: File) -> Sample | Skipped:
    return pad.read_pad(fetch(file.location), file.source, among)
