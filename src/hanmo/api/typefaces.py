"""From a hand to a font."""

from dataclasses import replace
from pathlib import Path

from hanmo.api.authors import Author, Wishes, generator, imitator
from hanmo.api.completing import completed
from hanmo.api.font_work import FontReport, font_glyphs, saved, specimen_of
from hanmo.api.hands import PathName, Sources, as_paths, require_apart
from hanmo.api.repertoires import MARKS, Sets, as_sets, asked_for, variant_counts
from hanmo.api.runs import trained_characters
from hanmo.core.errors import HanmoError
from hanmo.core.files import require_writable
from hanmo.core.progress import Progress, silent
from hanmo.core.ufo import Ufo, is_ufo
from hanmo.fonts.formats import require_font_output, save_font
from hanmo.fonts.naming import LONGEST_FAMILY, Naming
from hanmo.fonts.typeface import Typeface
from hanmo.gan.run import Run
from hanmo.script.charsets import usual_set
from hanmo.script.marks import VERTICAL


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
    require_writable(specimen_of(path))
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
        return completed(sources, path, asked, name, wishes, progress)

    if is_ufo(path) and any(glyph.seal and glyph.kept for glyph in Ufo(path).glyphs.values()):
        raise HanmoError(
            f"{path} holds edited glyphs, which would be lost; choose another name, "
            "or give it as the source with --complete."
        )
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
    glyphs = font_glyphs(author, counts | dict.fromkeys(unencoded, 1), wanted, wishes, progress)
    if not any(glyph.outline for glyph in glyphs):
        raise _nothing_to_draw(run, author, wanted, " or ".join(map(str, sets)))
    naming = replace(naming, description=f"Made with hanmo. {author.credit}")
    generated = {glyph.character for glyph in glyphs if glyph.outline} - author.written.keys()
    typeface = Typeface(glyphs, naming, generated, unencoded)
    return saved(path, glyphs, author, wanted, lambda: save_font(typeface, path, progress))


def _nothing_to_draw(run: Run | None, author: Author, wanted: set[str], sets: str) -> HanmoError:
    if not run:
        return HanmoError(
            f"hanmo knows the strokes of no character in {sets}; add samples or a --reference."
        )
    if any(map(author.engine.can_write, wanted)):
        return HanmoError(f"{run.path} draws only blanks; train it for more --steps.")
    return HanmoError(f"The source of {run.path} has no character in {sets}; ask for others.")
