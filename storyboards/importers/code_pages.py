"""Guess the code page of a file that isn't Unicode.

A short script may hold only a few accented letters, too few for a statistical detector. So each page is
scored on whether its reading spells plausible words in one of the languages that it serves.
"""

import re
from dataclasses import dataclass
from itertools import islice

_PUNCTUATION = frozenset("‘’“”„«»–—…°©®™€£¡¿·•§№½\xa0،؟、。，：；！？（）「」『』・ー～　○")
_HIGH_LINE = re.compile(rb"[^\r\n\x80-\xff]{0,20}[\x80-\xff][^\r\n]*")
# A pound sign before a letter is a misread Ł, so it is taken as part of the word.
_TOKEN = re.compile(r"£?[^\W\d_]+|[^\x00-\x7f]")


@dataclass(frozen=True)
class CodePage:
    codec: str
    name: str
    #: For each language, its commonest letters outside ASCII.
    languages: tuple[str, ...]
    latin: bool = False
    #: For a double-byte page, the first bytes of its everyday characters.
    everyday: range | None = None
    #: Below 1 for a page that is rarely met, and so needs better evidence.
    weight: float = 1


_WESTERN = ("éèêëàâçîïôùûœ", "äöüßé", "áéíóúñü", "ãõáâàçéêíóôú", "àèéìòù", "åäöé", "æøåé", "áéíóúýþðæö")
_KANA = "".join(map(chr, range(0x3041, 0x30F7)))

#: In order of preference, which settles a tie.
_PAGES = (
    CodePage("cp1252", "Windows-1252", _WESTERN, latin=True),
    CodePage("cp1250", "Windows-1250", ("ąćęłńóśźż", "áčďéěíňřšťúůýž", "áéíóöőúüű", "ăâîşţ", "čćđšž"), True),
    CodePage("cp1254", "Windows-1254", ("çğıöşüâ",), latin=True),
    CodePage("cp1257", "Windows-1257", ("ąčęėįšųūž", "āčēģīķļņšūž"), latin=True),
    CodePage("mac_roman", "Mac Roman", _WESTERN, latin=True, weight=0.65),
    CodePage("cp1251", "Windows-1251", ("оеаинтсрвлкмдпуяыьі",)),
    CodePage("cp1253", "Windows-1253", ("αοιετσνηυρπκμλςάέίό",)),
    CodePage("cp1255", "Windows-1255", ("יוהלארתמבשנםעד",)),
    CodePage("cp1256", "Windows-1256", ("اليمونهرتبةعدف",)),
    CodePage("cp932", "Shift-JIS", (_KANA + "日夜昼朝人内外",), everyday=range(0x88, 0x99)),
    CodePage(
        "gb18030",
        "GBK",
        ("的一是不了在人有我他她这个们中来上大到说你着看里内外景日夜门走",),
        everyday=range(0xB0, 0xD8),
    ),
    CodePage(
        "cp949",
        "Windows-949",
        ("이다는을를에의가고하지은서한로리기도사나어요실내낮밤",),
        everyday=range(0xB0, 0xC9),
    ),
    CodePage(
        "cp950",
        "Big5",
        ("的一是不了在人有我他她這個們中來上大到說你著看裡內外景日夜門走",),
        everyday=range(0xA4, 0xC7),
    ),
)


def guess_code_page(data: bytes) -> CodePage:
    # The sample starts near the first high byte, so that a long file is no slower than a short one.
    first = re.search(rb"[\x80-\xff]", data)
    start = max(0, first.start() - 20) if first else 0
    lines = islice(_HIGH_LINE.finditer(data, start, start + 200_000), 200)
    sample = b"\n".join(line[0][:400] for line in lines)
    return max(_PAGES, key=lambda page: _plausibility(sample, page))


def _plausibility(sample: bytes, page: CodePage) -> float:
    """From 0 to 1: how much of the text outside ASCII reads as language."""
    tokens = [token for token in _TOKEN.findall(sample.decode(page.codec, "replace")) if not token.isascii()]
    total = sum(not letter.isascii() for token in tokens for letter in token)
    best = max(sum(_score(token, page, letters) for token in tokens) for letters in page.languages)
    return page.weight * best / max(total, 1)


def _score(token: str, page: CodePage, common: str) -> float:
    if token in _PUNCTUATION:
        return 1
    foreign = [letter for letter in token if not letter.isascii()]
    if not token.isalpha() or not (token[1:] == token[1:].lower() or token.isupper() or page.everyday):
        return 0
    if page.latin:
        if len(foreign) == len(token) > 2:
            return 0
        return sum(letter.lower() in common for letter in foreign)
    if len(foreign) < len(token):
        return len(foreign) * (0.3 if page.everyday else 0)
    if page.everyday:
        return sum(
            1 if letter in common else 0.7 * (letter.encode(page.codec, "replace")[0] in page.everyday)
            for letter in foreign
        )
    return sum(1 if letter.lower() in common else 0.2 for letter in foreign)
