"""Add what a designer's font lacks."""

from dataclasses import replace
from pathlib import Path

from hanmo.api.authors import Wishes
from hanmo.api.font_work import FontReport, font_glyphs, saved
from hanmo.api.matching import FOR_A_FONT, matcher
from hanmo.api.repertoires import MARKS
from hanmo.core.errors import HanmoError
from hanmo.core.files import reading, replacing
from hanmo.core.progress import Progress
from hanmo.core.ufo import is_ufo
from hanmo.fonts.complete.binary import BinaryFont
from hanmo.fonts.complete.source import UfoFont
from hanmo.fonts.naming import Naming
from hanmo.samples.faces import designed, open_face
from hanmo.samples.font_outlines import Outlines
from hanmo.samples.read import is_font
from hanmo.script.charsets import is_chinese, usual_set
from hanmo.script.marks import is_narrow


def completed(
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
    glyphs = font_glyphs(author, dict.fromkeys(wanted, 1), whole | original.has, wishes, progress)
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
    report = saved(path, shown + glyphs, replace(author, written=kept), wanted, save)
    return replace(report, written="".join(kept), renamed=family)
