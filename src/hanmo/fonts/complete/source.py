"""Add glyphs to a UFO. Its other files are copied byte for byte."""

import shutil
from collections.abc import Sequence
from itertools import count
from pathlib import Path
from statistics import mode
from types import SimpleNamespace

from fontTools.ufoLib import UFOWriter

from hanmo.core.data import Glyph
from hanmo.core.errors import HanmoError
from hanmo.core.progress import Progress
from hanmo.core.ufo import Ufo, fingerprint, glyphs_of, is_ufo
from hanmo.fonts.complete.reserved import FAMILY_IDS, new_family
from hanmo.fonts.naming import Naming
from hanmo.fonts.typeface import glyph_name, shape_of
from hanmo.fonts.ufo import Draft, add_glyphs, name_info, put_glyphs
from hanmo.script.charsets import is_chinese

ORIGIN, ORDER = "org.hanmo.origin.1", "public.glyphOrder"
FAMILY_KEYS = (
    "styleMapFamilyName",
    "postscriptFullName",
    "openTypeNamePreferredFamilyName",
    "openTypeNameCompatibleFullName",
    "openTypeNameUniqueID",
    "openTypeNameWWSFamilyName",
)


class UfoFont:
    """The source, with the edits that were made to an earlier run's output.

    `ufo` is whichever of the two is to be copied, and `owners` says where each glyph comes from.
    """

    def __init__(self, source: Path, output: Path) -> None:
        if output.suffix.lower() != ".ufo":
            raise HanmoError(f"{output} could not hold {source} as it is; end it in .ufo.")
        self.output, self.ufo = output, Ufo(source)
        self.origin, carried = self.ufo.lib.get(ORIGIN), {}
        if not is_ufo(output):
            self.origin = _origin(self.ufo)
        elif not output.samefile(source):
            self.origin, earlier = _origin(self.ufo), Ufo(output)
            then = earlier.lib.get(ORIGIN) or [None, None]
            carried = {n: earlier for n, g in earlier.glyphs.items() if g.seal and g.kept}
            rivals = any(self.ufo.glyphs[n].kept for n in carried.keys() & self.ufo.glyphs.keys())
            if then == self.origin:
                self.ufo = earlier
            elif rivals or then[1:] != _origin(earlier)[1:]:
                raise HanmoError(
                    f"{output} holds work that {source} lacks; complete it in place, by giving it "
                    "as the source too, or choose another name."
                )
        self.owners = dict.fromkeys(self.ufo.glyphs, self.ufo) | carried
        self.glyphs = {name: ufo.glyphs[name] for name, ufo in self.owners.items()}
        self.names = self.ufo.names | {
            chr(code): name for name in carried for code in self.glyphs[name].facts.unicodes
        }
        self.has = {c for c, name in self.names.items() if self.glyphs[name].kept or c.isspace()}
        self.em = self.ufo.em
        self._models = [
            self.glyphs[n].facts for c, n in self.names.items() if c in self.has and is_chinese(c)
        ]

    @property
    def advance(self) -> float:
        """Of its Chinese characters, in ems."""
        return float(mode(facts.width for facts in self._models) / self.em)

    def family(self, name: str | None) -> str | None:
        info = vars(self.ufo.info)
        notices = (info.get(key, "") for key in ("copyright", "trademark", "openTypeNameLicense"))
        return new_family(name, self.output, [info.get("familyName", "")], notices)

    def save(
        self,
        glyphs: Sequence[Glyph],
        naming: Naming | None,
        credit: str,
        draft: Path,
        progress: Progress,
    ) -> None:
        shutil.copytree(self.ufo.path, draft, copy_function=shutil.copyfile)
        for folder in (draft, *filter(Path.is_dir, draft.iterdir())):
            folder.chmod(folder.stat().st_mode | 0o700)  # the source may be read-only
        drafts = [self._draft(glyph) for glyph in glyphs]
        with UFOWriter(draft, self.ufo.reader.formatVersionTuple) as writer:
            glyph_set = writer.getGlyphSet()
            carried = {
                n: u.glyph_set.getGLIF(n) for n, u in self.owners.items() if u is not self.ufo
            }
            put_glyphs(glyph_set, carried)
            add_glyphs(glyph_set, drafts, progress)
            lib = self.ufo.lib | ({ORIGIN: self.origin} if self.origin else {})
            if ORDER in lib:
                lib[ORDER] = list(dict.fromkeys([*lib[ORDER], *carried, *(d.name for d in drafts)]))
            writer.writeLib(lib)
            writer.writeInfo(self._info(naming, credit))

    def _draft(self, glyph: Glyph) -> Draft:
        """It takes over the name and code points of a placeholder, or of an unedited glyph."""
        free = (n for k in count() if (n := glyph_name(glyph.character, k)) not in self.glyphs)
        name = self.names.get(glyph.character) or next(free)
        codes = self.glyphs[name].facts.unicodes if name in self.glyphs else [ord(glyph.character)]
        models = self._models[:50]
        origin = mode(facts.lib.get("public.verticalOrigin") for facts in models)
        shape = shape_of(glyph, self.em, generated=bool(glyph.outline))
        return Draft(name, shape, codes, mode(facts.height for facts in models), origin)

    def _info(self, naming: Naming | None, credit: str) -> SimpleNamespace:
        info = dict(vars(self.ufo.info))
        told = info.get("openTypeNameDescription", "")
        info["openTypeNameDescription"] = told if credit in told else f"{told} {credit}".strip()
        if naming:
            kept = [r for r in info.get("openTypeNameRecords", ()) if r["nameID"] not in FAMILY_IDS]
            info = {k: v for k, v in info.items() if k not in FAMILY_KEYS}
            info |= name_info(naming, info.get("styleName", "Regular"))
            info["openTypeNameRecords"] += kept
        return SimpleNamespace(**info)


def _origin(ufo: Ufo) -> list[str]:
    """Fingerprints of the generated glyphs that were edited, and of all else that a person made."""
    reader, info = ufo.reader, dict(vars(ufo.info))
    for key in (*FAMILY_KEYS, *name_info(Naming("any")), "openTypeNameDescription"):
        info.pop(key, None)  # completing may change these
    edited = {name: glyph.prints for name, glyph in ufo.glyphs.items() if glyph.seal and glyph.kept}
    drawn = {
        name: glyph.prints for name, glyph in ufo.glyphs.items() if not glyph.seal and glyph.kept
    }
    for layer in set(reader.getLayerNames()) - {reader.getDefaultLayerName()}:
        drawn |= {f"{layer}/{n}": g.prints for n, g in glyphs_of(reader.getGlyphSet(layer)).items()}
    tables = [sorted(t.items()) for t in (info, reader.readKerning(), reader.readGroups(), drawn)]
    return [fingerprint(sorted(edited.items())), fingerprint((tables, reader.readFeatures()))]
