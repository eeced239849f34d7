"""What making a font and completing one share: its glyphs, its specimen and its report."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from pathlib import Path

from hanmo.api.authors import Author, Wishes, write_all
from hanmo.core.data import Glyph, Skipped
from hanmo.core.files import replacing
from hanmo.core.progress import Progress
from hanmo.fonts.specimen import specimen
from hanmo.fonts.typeface import require_room
from hanmo.script.compose import Composer
from hanmo.script.marks import SPACE_WIDTHS


@dataclass(frozen=True, slots=True)
class FontReport:
    """Where a font and its specimen were saved, and what became of each character and sample.

    Of the `generated` characters, the `retreated` were drawn nearer to the standard form to get
    their strokes right. `faulty` says what the check of strokes still finds wrong with any.
    `renamed` is the family that a completed font was given in place of its own, if any.
    """

    path: Path
    specimen: Path
    written: str
    generated: str
    missing: str
    skipped: tuple[Skipped, ...]
    retreated: str
    faulty: dict[str, str]
    renamed: str | None = None


def font_glyphs(
    author: Author,
    counts: dict[str, int],
    company: Collection[str],
    wishes: Wishes,
    progress: Progress,
) -> list[Glyph]:
    """So many forms of each character that can be written, and the spaces."""
    engine = Composer(author.engine, wishes.centred(company))
    possible = sorted(c for c in counts if c not in SPACE_WIDTHS and engine.can_write(c))
    forms = [(character, variant) for character in possible for variant in range(counts[character])]
    require_room(len(forms))
    glyphs = write_all(engine, forms, wishes.seed, progress)
    spaces = [Glyph(c, 0, (), advance=width) for c, width in SPACE_WIDTHS.items() if c in counts]
    return [glyph for glyph in glyphs if glyph.outline] + spaces  # a generator may draw a blank


def saved(
    path: Path, glyphs: list[Glyph], author: Author, wanted: set[str], save: Callable[[], None]
) -> FontReport:
    with replacing(specimen_of(path)) as draft:
        specimen(glyphs, author.written).save(draft)
        save()
    made = sorted(wanted.intersection(glyph.character for glyph in glyphs if glyph.outline))
    return FontReport(
        path,
        specimen_of(path),
        written="".join(c for c in made if c in author.written),
        generated="".join(c for c in made if c not in author.written),
        missing="".join(sorted(wanted.difference(made, SPACE_WIDTHS))),
        skipped=author.skipped,
        retreated="".join(sorted({glyph.character for glyph in glyphs if glyph.retreated})),
        faulty={glyph.character: glyph.faults[0] for glyph in glyphs if glyph.faults},
    )


def specimen_of(path: Path) -> Path:
    return path.with_name(f"{path.stem}-specimen.png")
