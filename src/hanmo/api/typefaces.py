"""From a hand to a font."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from pathlib import Path

from hanmo.api.authors import Author, Wishes, generator, imitator, write_all
from hanmo.api.hands import PathName, Sources, as_paths, require_apart
from hanmo.api.matching import FOR_A_FONT, matcher
from hanmo.api.repertoires import MARKS, Sets, as_sets, asked_for, variant_counts
from hanmo.api.runs import trained_characters
from hanmo.core.data import Glyph, Skipped
from hanmo.core.errors import HanmoError
from hanmo.core.files import reading, replacing, require_writable
from hanmo.core.progress import Progress, silent
from hanmo.core.ufo import is_ufo
from hanmo.fonts.complete.binary import BinaryFont
from hanmo.fonts.complete.source import UfoFont
from hanmo.fonts.formats import require_font_output, save_font
from hanmo.fonts.naming import LONGEST_FAMILY, Naming
from hanmo.fonts.specimen import specimen
from hanmo.fonts.typeface import Typeface, require_room
from hanmo.samples.faces import designed, open_face
from hanmo.samples.font_outlines import Outlines
from hanmo.samples.read import is_font
from hanmo.script.charsets import is_chinese, usual_set
from hanmo.script.compose import Composer
from hanmo.script.marks import SPACE_WIDTHS, VERTICAL, is_narrow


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


def font(
    samples: Sources,
    output: PathName,
    *,
    text: str | None = None,
    chars: Sets | None = None,
    name: str | None = None,
    engine: str = "default",
    seed: int = 0,
    variants: int | None = None,
    complete: bool = False,
    reference: PathName | None = None,
    punctuation: str | None = None,
    weight: float | None = None,
    slant: float | None = None,
    neatness: float | None = None,
    copyright: str = "",
    licence: str = "",
    target: str | None = None,
    device: str | None = None,
    progress: Progress = silent,
) -> FontReport:
    """Make a `.ttf`, `.otf`, `.woff2` or `.ufo` font, and a specimen picture beside it.

    The arguments are those of `hanmo font`. A mistake in them, or in a file, raises `HanmoError`.
    """
    path, sources, sets = Path(output), as_paths(samples), as_sets(chars)
    manner = {"weight": weight, "slant": slant, "neatness": neatness}
    wishes = Wishes(text, engine, seed, variants, reference, punctuation, manner, target, device)
    require_font_output(path)
    require_writable(_specimen_of(path))
    in_place = complete and is_ufo(sources[0])
    others = filter(Path.exists, map(Path, filter(None, [*sets, reference])))
    require_apart(path, [*sources[in_place:], *others])
    name = name and " ".join(name.split())
    run = wishes.run_among(sources)
    asked = asked_for(sets, marks=not run)
    if complete:
        if copyright or licence or (variants or 1) > 1:
            raise HanmoError(
                "--complete keeps a font's licence and features; "
                "leave out --copyright, --licence and --variants."
            )
        return _complete(sources, path, asked, name, wishes, progress)

    family = " ".join(path.stem[:LONGEST_FAMILY].split()) if name is None else name
    naming = Naming(family, "", copyright, licence)
    if run:
        wanted = asked or trained_characters(run)
        author, counts = generator(run, wanted, wishes, progress), dict.fromkeys(wanted, 1)
    else:
        author, wanted = imitator(
            sources,
            lambda hand: asked or usual_set({*hand.written, *hand.picks}) | MARKS,
            wishes,
            progress,
        )
        counts = variant_counts(wanted, author.written, variants)
    unencoded = {VERTICAL[mark] for mark in wanted & VERTICAL.keys()} - wanted
    glyphs = _glyphs(author, counts | dict.fromkeys(unencoded, 1), wanted, wishes, progress)
    if not any(glyph.outline for glyph in glyphs):
        where = " or ".join(map(str, sets))
        raise HanmoError(
            f"hanmo knows the strokes of no character in {where}; add samples or a --reference."
            if not run
            else f"{run.path} draws only blanks; train it for more --steps."
            if any(map(author.engine.can_write, wanted))
            else f"The source of {run.path} has no character in {where}; ask for others."
        )
    naming = replace(naming, description=f"Made with hanmo. {author.credit}")
    generated = {glyph.character for glyph in glyphs if glyph.outline} - author.written.keys()
    typeface = Typeface(glyphs, naming, generated, unencoded)
    return _saved(path, glyphs, author, wanted, lambda: save_font(typeface, path, progress))


def _complete(
    sources: list[Path],
    path: Path,
    asked: set[str],
    name: str | None,
    wishes: Wishes,
    progress: Progress,
) -> FontReport:
    source, *others = sources
    if not is_font(source) and not is_ufo(source):
        raise HanmoError(f"{source} is not a font or a UFO; give --complete one of those first.")
    original: BinaryFont | UfoFont
    with reading():
        if is_ufo(source):
            original = UfoFont(source, path)
            face = designed(original.ufo, original.owners)
        else:
            face = open_face(source)
            original = BinaryFont(source, path, face.names)
    family = original.family(name)
    naming = None if family is None else Naming(family)
    whole = asked or usual_set(set(filter(is_chinese, original.has))) | MARKS
    wanted = whole - original.has
    repertoire = wishes.repertoire(wanted, progress)
    author = matcher(face, others, FOR_A_FONT, repertoire, wanted, wishes, progress)
    glyphs = _glyphs(author, dict.fromkeys(wanted, 1), whole | original.has, wishes, progress)
    advance = original.advance
    placed = [
        glyph
        if is_narrow(glyph.character)
        else replace(glyph.scaled(1, ((advance - 1) / 2, 0)), advance=advance)
        for glyph in glyphs
    ]

    def save() -> None:
        with replacing(path) as draft:
            credit = f"Completed with hanmo. {author.credit}"
            original.save(placed, naming, credit, draft, progress)

    kept = dict.fromkeys(sorted(c for c in original.has if not c.isspace()), 1)
    shown = [
        *map(Outlines(face).write, [c for c in kept if is_chinese(c) and c in face.names][:24])
    ]
    report = _saved(path, shown + glyphs, replace(author, written=kept), wanted, save)
    return replace(report, written="".join(kept), renamed=family)


def _glyphs(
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


def _saved(
    path: Path, glyphs: list[Glyph], author: Author, wanted: set[str], save: Callable[[], None]
) -> FontReport:
    with replacing(_specimen_of(path)) as draft:
        specimen(glyphs, author.written).save(draft)
        save()
    made = sorted(wanted.intersection(glyph.character for glyph in glyphs if glyph.outline))
    return FontReport(
        path,
        _specimen_of(path),
        written="".join(c for c in made if c in author.written),
        generated="".join(c for c in made if c not in author.written),
        missing="".join(sorted(wanted.difference(made, SPACE_WIDTHS))),
        skipped=author.skipped,
        retreated="".join(sorted({glyph.character for glyph in glyphs if glyph.retreated})),
        faulty={glyph.character: glyph.faults[0] for glyph in glyphs if glyph.faults},
    )


def _specimen_of(path: Path) -> Path:
    return path.with_name(f"{path.stem}-specimen.png")
