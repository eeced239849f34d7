"""Substitutions: vertical forms, and variants that take turns.

A character takes the form after that of the nearest one of its group before it. The commonest have
a group each, so their repeats always differ; the rest share groups, and rarely meet.
"""

from functools import partial
from itertools import product
from typing import Any

from fontTools.otlLib import builder
from fontTools.ttLib import TTFont, newTable
from fontTools.ttLib.tables import otTables as ot

from hanmo.fonts.typeface import BASELINES, Typeface
from hanmo.script.charsets import commonest

REACH = 24  # how many glyphs back a rule looks
GROUPS, GROUPS_IN_TEXT = 200, 20  # feature files cannot say "any other glyph", and compile slowly
SCRIPTS = ("DFLT", "hani")

Group = list[tuple[str, ...]]  # for each variant, the glyphs of the group's characters


def _groups(typeface: Typeface, count: int) -> list[Group]:
    ranks = {character: rank for rank, character in enumerate(commonest())}
    varied = [character for character, names in typeface.forms.items() if names[1:]]
    groups: dict[tuple[int, int], list[list[str]]] = {}
    for nth, character in enumerate(sorted(varied, key=lambda c: ranks.get(c, len(ranks)))):
        names, alone = typeface.forms[character], count // 4
        place = min(nth, alone + (nth - alone) % (count - alone))
        groups.setdefault((place, len(names)), []).append(names)
    return [list(zip(*members, strict=True)) for members in groups.values()]


def feature_text(typeface: Typeface) -> str:
    lines = [f"languagesystem {script} dflt;" for script in SCRIPTS]
    rules = [f"    sub {mark} by {form};" for mark, form in typeface.vertical.items()]
    lines += ["feature vert {", *rules, "} vert;"] * bool(rules)
    if groups := _groups(typeface, GROUPS_IN_TEXT):
        lines += [f"@a = [{' '.join(typeface.shapes)}];"]
        for g, group in enumerate(groups):
            lines += [f"@g{g}.{k} = [{' '.join(names)}];" for k, names in enumerate(group)]
        lines += ["lookup rotate useExtension {"]
        for (g, group), gap in product(enumerate(groups), range(REACH)):
            between = "@a " * gap
            lines += [f"    ignore sub @g{g}.{len(group) - 1} {between}@g{g}.0';"]
            lines += [
                f"    sub @g{g}.{k - 1} {between}@g{g}.0' by @g{g}.{k};"
                for k in range(1, len(group))
            ]
        lines += ["} rotate;", "feature calt { lookup rotate; } calt;"]
        lines += ["feature vert { lookup rotate; } vert;  # HarfBuzz skips calt in vertical text"]
    return "\n".join(lines) + BASELINES


def add_substitutions(font: TTFont, typeface: Typeface) -> None:
    """The same rules as a GSUB table, in which class 0 does mean any other glyph."""
    groups, lookups = _groups(typeface, GROUPS), []
    features: dict[str, list[int]] = {}
    if typeface.vertical:  # first, as some programs use only the first lookup of `vert`
        lookups.append(builder.buildLookup([builder.buildSingleSubstSubtable(typeface.vertical)]))
        features["vert"] = [0]
    if groups:
        rotate = len(lookups)
        large = partial(builder.buildLookup, table="GSUB", extension=True)
        lookups.append(large([_turns(font, group, rotate) for group in groups]))
        for k in range(1, max(map(len, groups))):
            swaps = {names[0]: names[k] for names in typeface.forms.values() if names[k:]}
            lookups.append(large([builder.buildSingleSubstSubtable(swaps)]))
        features = {"calt": [rotate], "vert": [*features.get("vert", ()), rotate]}
        font["OS/2"].usMaxContext = REACH + 1
    if not lookups:
        return
    language = _table(ot.LangSys, ReqFeatureIndex=0xFFFF, FeatureIndex=[*range(len(features))])
    script = _table(ot.Script, DefaultLangSys=language, LangSysRecord=[])
    records = [
        _table(ot.FeatureRecord, FeatureTag=tag, Feature=_table(ot.Feature, LookupListIndex=used))
        for tag, used in features.items()
    ]
    font["GSUB"] = newTable("GSUB")
    font["GSUB"].table = _table(
        ot.GSUB,
        Version=0x00010000,
        ScriptList=_table(
            ot.ScriptList,
            ScriptRecord=[_table(ot.ScriptRecord, ScriptTag=t, Script=script) for t in SCRIPTS],
        ),
        FeatureList=_table(ot.FeatureList, FeatureRecord=records),
        LookupList=_table(ot.LookupList, Lookup=lookups),
    )


def _turns(font: TTFont, group: Group, rotate: int) -> Any:
    """One group's rules. The lookup that gives variant k lies k after the lookup `rotate`."""
    rules = [
        _table(
            ot.ChainSubClassRule,
            Backtrack=[0] * gap + [k],
            Input=[],
            LookAhead=[],
            SubstLookupRecord=[
                _table(ot.SubstLookupRecord, SequenceIndex=0, LookupListIndex=rotate + k)
            ],
        )
        for gap, k in product(range(REACH), range(1, len(group)))
    ]
    classes = {name: k for k, names in enumerate(group, 1) for name in names}
    return _table(
        ot.ChainContextSubst,
        Format=2,
        Coverage=builder.buildCoverage(group[0], font.getReverseGlyphMap()),
        BacktrackClassDef=_table(ot.ClassDef, classDefs=classes),
        InputClassDef=_table(ot.ClassDef, classDefs=classes),
        LookAheadClassDef=_table(ot.ClassDef, classDefs={}),
        ChainSubClassSet=[None, _table(ot.ChainSubClassSet, ChainSubClassRule=rules)]
        + [None] * (len(group) - 1),
    )


def _table(kind: type, **fields: object) -> Any:
    table = kind()
    vars(table).update(fields)
    return table
