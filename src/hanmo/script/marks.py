"""Punctuation, digits and Latin letters."""

import string
import unicodedata

PUNCTUATION = "，。、；：？！“”‘’（）《》—…·"
DIGITS = string.digits
LATIN = string.ascii_uppercase + string.ascii_lowercase

PINYIN = "āáǎàēéěèīíǐìōóǒòūúǔùǖǘǚǜüêńňǹḿ"
IN_A_FONT = "".join(
    [
        PUNCTUATION + "〈〉「」『』【】〔〕〖〗‥～〜〇々〃―–‐•・‧⋯",
        string.punctuation + DIGITS + LATIN,
        *map(chr, range(0xFF01, 0xFF5F)),  # those again, at full width
        PINYIN + PINYIN.upper() + "ɑɡıâãäåçëîïñôõöûýÿÂÃÄÅÇËÎÏÑÔÕÖÛÝ\u0300\u0301\u0304\u0308\u030c",
        "¥￥£€°℃‰′″±×÷−≈≠≤≥√²³㎡№αβγπμ※○●□■△▲◇◆☆★→←↑↓",
        "①②③④⑤⑥⑦⑧⑨⑩⑴⑵⑶⑷⑸⑹⑺⑻⑼⑽ⅠⅡⅢⅣⅤⅥⅦⅧⅨⅩⅪⅫ",
    ]
)

# What stands for each mark in a column. On the Mainland, quotation marks become corner brackets.
VERTICAL = dict(
    zip(
        "，、。：；！？…‥—（）｛｝〔〕【】《》〈〉「」『』〖〗［］～" + "“”‘’―〜⋯",
        "︐︑︒︓︔︕︖︙︰︱︵︶︷︸︹︺︻︼︽︾︿﹀﹁﹂﹃﹄︗︘﹇﹈⌇" + "﹃﹄﹁﹂︱⌇︙",
        strict=True,
    )
)
SPACE_WIDTHS = {" ": 0.32, "\xa0": 0.32, "\u3000": 1.0}
STOPS = "，、。．：；！？"  # Taiwan and Hong Kong centre these, across and down
CEILING, FOOT, FLOOR = -0.055, 0.88, 1.055  # Latin's highest ink, its baseline and its lowest ink

LOW, HIGH = "，。、．,._", "“”‘’\"'`^"
_ALIKE = (
    "，,、'’",
    "。.oO0°〇",
    "、,\\丶`",
    "一—-_－",
    '“”"',
    "‘’'",
    "….·",
    "1lI|丨",
    "0Oo〇",
    "《<«",
    "》>»",
)


def look_alikes(character: str) -> str:
    """The character, and those that differ from it only in size or place."""
    plain = unicodedata.normalize("NFKC", character)[0]
    cases = plain.swapcase() * (plain.lower() in "cosuvwxzpk")
    return character + plain + cases + "".join(group for group in _ALIKE if character in group)


def is_narrow(mark: str) -> bool:
    """Whether it belongs to Latin text, rather than filling a square."""
    first = mark[0]
    alphabetic = unicodedata.name(first, "").startswith(("LATIN", "GREEK", "CYRILLIC", "COMBINING"))
    return first != "·" and (first <= "\xff" or alphabetic or first in "–‐‑−€′″")


def usual_drop(mark: str) -> float:
    """How far below the middle of a row a mark usually sits, in ems."""
    return 0.28 * ((mark in LOW) - (mark in HIGH))
