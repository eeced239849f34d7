"""Characters from pictures, each named for what it shows, and from `.gnt` files among them."""

from collections.abc import Callable
from functools import partial
from typing import Any

from hanmo.core.archive import MOST_FILES
from hanmo.core.data import Skipped
from hanmo.core.errors import HanmoError
from hanmo.core.progress import Progress
from hanmo.core.workers import spread
from hanmo.samples import casia
from hanmo.samples.cutout import Cutout, cut_out
from hanmo.samples.images import SUFFIXES, decode
from hanmo.samples.listing import File, Listing
from hanmo.samples.names import key, label
from hanmo.script.charsets import is_chinese, is_visible


def read_pictures(
    listing: Listing, progress: Progress, any_name: bool = False
) -> list[Cutout | Skipped]:
    """With `any_name`, each is filed under its key rather than a Chinese character."""
    skipped, pictures, records = [], [], list[casia.Record]()
    for file in listing.files:
        suffix = file.name.suffix.lower()
        character = key(file.name) if any_name else label(file.name)
        if suffix == casia.SUFFIX:
            records += casia.read_gnt(listing.fetch(file.location), file.source)
            if len(records) > MOST_FILES:
                raise HanmoError(
                    f"{file.source} brings the samples over {MOST_FILES:,}; use fewer."
                )
        elif suffix not in SUFFIXES:
            if label(file.name):
                skipped.append(Skipped(file.source, "is not a PNG, JPEG, WebP or TIFF picture"))
        elif character:
            pictures.append((character, file))
        else:
            skipped.append(
                Skipped(file.source, "is not named for one Chinese character, as 永.png is")
            )
    among, accept = len(pictures) + len(records), is_visible if any_name else is_chinese
    seconds = 0.004 + sum(file.size for _, file in pictures) / max(len(pictures), 1) / 8e6
    return [
        *spread(partial(_from_file, listing.fetch, among), pictures, "Reading", progress, seconds),
        *spread(partial(_from_record, accept, among), records, "Reading", progress, 0.003),
        *skipped,
    ]


def _from_file(
    fetch: Callable[[Any], bytes], among: int, picture: tuple[str, File]
) -> Cutout | Skipped:
    character, file = picture
    return cut_out(character, *decode(fetch(file.location), file.source), file.source, among)


def _from_record(
    accept: Callable[[str], bool], among: int, record: casia.Record
) -> Cutout | Skipped:
    if len(record.label) != 1 or not accept(record.label):
        return Skipped(record.source, "is not labelled with a Chinese character")
    return cut_out(record.label, record.colours(), 1, record.source, among)
