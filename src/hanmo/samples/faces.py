"""Open a font file, or what a designer drew in a UFO as one."""

import io
from collections.abc import Mapping
from pathlib import Path

from hanmo.core.errors import HanmoError
from hanmo.core.files import reading
from hanmo.core.ufo import Ufo, is_ufo
from hanmo.samples.font_file import FontFile, set_characters


def open_face(path: Path) -> FontFile:
    with reading():
        return designed(Ufo(path)) if is_ufo(path) else FontFile(path)


def designed(ufo: Ufo, owners: Mapping[str, Ufo] | None = None) -> FontFile:
    """Without hanmo's unedited glyphs. `owners` names glyphs to be taken from other UFOs."""
    from fontTools.fontBuilder import FontBuilder  # slow to load, and only a UFO needs them
    from fontTools.pens.t2CharStringPen import T2CharStringPen

    owners = dict.fromkeys(ufo.glyphs, ufo) | dict(owners or {})
    programs, widths, cmap = (
        {".notdef": T2CharStringPen(0, None).getCharString()},
        {},
        dict[int, str](),
    )
    try:
        for name, owner in owners.items():
            glyph, own = owner.glyphs[name], f"g{len(programs)}"
            if glyph.designed and glyph.facts.unicodes:
                pen = T2CharStringPen(round(glyph.facts.width), owner.glyph_set)
                owner.glyph_set[name].draw(pen)
                programs[own], widths[own] = pen.getCharString(optimize=False), glyph.facts.width
                cmap |= dict.fromkeys(glyph.facts.unicodes, own)
        builder, file = FontBuilder(ufo.em, isTTF=False), io.BytesIO()
        builder.font.recalcBBoxes = False
        builder.setupGlyphOrder(list(programs))
        builder.setupCFF("Designed", {}, programs, {})
        builder.setupHorizontalMetrics({name: (widths.get(name, 0), 0) for name in programs})
        builder.setupHorizontalHeader(ascent=ufo.em)
        builder.setupNameTable({"familyName": "Designed"})
        builder.setupPost()
        set_characters(builder.font, cmap)
        builder.save(file)
    except Exception as error:  # fontTools has no one error for a bad glyph
        raise HanmoError(f"{ufo.path} has a damaged glyph; save it again.") from error
    return FontFile(ufo.path, file.getvalue())
