"""Finds the installed fonts that really have a text's characters. `typeset` draws with them.

There is no index to build: fonts are opened one at a time, likeliest name first, until one fits.
"""

import logging
import os
import re
import unicodedata
from bisect import bisect_right
from dataclasses import dataclass
from functools import cache, lru_cache
from io import BytesIO
from pathlib import Path

from fontTools import unicodedata as scripts  # type: ignore[import-untyped]
from fontTools.ttLib import TTFont  # type: ignore[import-untyped]
from PIL import ImageFont

logger = logging.getLogger(__name__)

_FOLDERS = (
    "~/.local/share/fonts",
    "~/.fonts",
    "/usr/local/share/fonts",
    "/usr/share/fonts",
    "~/Library/Fonts",
    "/Library/Fonts",
    "/System/Library/Fonts",
)
_GENERAL = ("notosans", "dejavusans", "liberationsans", "arial", "helvetica", "freesans", "arialunicode")
_CJK_SCRIPTS = frozenset({"Hani", "Hira", "Kana", "Hang", "Bopo"})
_CJK_FAMILIES = re.compile("cjk|sourcehan|hiragino|ヒラ|pingfang|heiti|gothic|wqy|droidsansfallback")
_STYLE = re.compile("(regular|bold|italic|oblique)+$")


@dataclass(frozen=True)
class Font:
    """One face. `index` is its place in a collection (.ttc), and 0 in any other file."""

    #: None for the small Latin font inside Pillow.
    path: Path | None
    index: int = 0

    def covers(self, text: str) -> bool:
        edges = _coverage(self)
        if text.isascii() and (start := bisect_right(edges, ord(" "))) % 2 and edges[start] > ord("~"):
            return True
        return all(bisect_right(edges, ord(char)) % 2 or not needs_glyph(char) for char in set(text))

    def data(self) -> bytes:
        """The font file."""
        if self.path:
            return self.path.read_bytes()
        built_in = ImageFont.load_default(10)
        return built_in.font_bytes if isinstance(built_in, ImageFont.FreeTypeFont) else b""


BUILT_IN = Font(None)


def needs_glyph(char: str) -> bool:
    """False for line ends, joiners, direction marks and variation selectors."""
    return unicodedata.category(char) not in {"Cc", "Cf", "Zl", "Zp"} and not "\ufe00" <= char <= "\ufe0f"


def default_font(*, bold: bool = False) -> Font:
    """The font for plain Latin text."""
    return font_for("a", bold=bold) or BUILT_IN


def font_for(char: str, *, bold: bool = False, context: str = "") -> Font | None:
    """The best font that has the character. The text around it tells Chinese from Japanese."""
    return _font_for(char, bold, _han_region(context) if _script(char) == "Hani" else "")


def fonts_for(text: str, *, bold: bool = False, bitmaps: bool = False) -> list[Font]:
    """The default font, then the fallbacks that the text needs. See `missing` for what they lack.

    `bitmaps` admits colour emoji as a last resort. A PDF can scale them, and Pillow can't.
    """
    chosen = [default_font(bold=bold)]
    region = _han_region(text)
    # Letters go first, since the font for a script usually brings its punctuation.
    for char in sorted(set(text), key=lambda char: (not char.isalpha(), char)):
        if any(font.covers(char) for font in chosen):
            continue
        font = _font_for(char, bold, region if _script(char) == "Hani" else "")
        if font := font or (_bitmap_font_for(char) if bitmaps else None):
            chosen.append(font)
    return chosen


def missing(text: str, *, bitmaps: bool = False) -> str:
    """The characters that no installed font has, once each."""
    lacking = (char for char in dict.fromkeys(text) if needs_glyph(char) and not font_for(char))
    return "".join(char for char in lacking if not (bitmaps and _bitmap_font_for(char)))


def advice(text: str, *, bitmaps: bool = False) -> str | None:
    """A warning that names what to install, or None if every character can be drawn."""
    lacking = missing(text, bitmaps=bitmaps)
    if not lacking:
        return None
    packages = " and ".join(sorted({_package(char) for char in lacking}))
    sample = " ".join(char if char.isprintable() else f"U+{ord(char):04X}" for char in lacking[:8])
    return (
        f"No installed font has {sample}{' …' if len(lacking) > 8 else ''}. Install {packages} "
        "(the name on Debian and Ubuntu), or another font that does, and restart Shotlock."
    )


def forget() -> None:
    """Look at the font folders afresh."""
    for cached in (_files, _candidates, _font_for, _coverage, _has_outlines):
        cached.cache_clear()


def _script(char: str) -> str:
    """The ISO 15924 code, with all that CJK fonts supply counted as Han."""
    script = str(scripts.script(char))
    wide = unicodedata.east_asian_width(char) in "WFH" and unicodedata.category(char) != "So"
    return "Hani" if script in _CJK_SCRIPTS or wide else script


def _package(char: str) -> str:
    if _script(char) == "Hani":
        return "fonts-noto-cjk"
    return "fonts-symbola" if unicodedata.category(char) == "So" else "fonts-noto-core"


def _han_region(text: str) -> str:
    """The same character is drawn differently in Japan, Korea, mainland China and Taiwan."""
    used = {char: scripts.script(char) for char in set(text) if char >= "\u1100"}
    if {"Hira", "Kana"} & set(used.values()):
        return "JP"
    if "Hang" in used.values():
        return "KR"
    han = "".join(char for char, script in used.items() if script == "Hani")
    for region, encoding in (("JP", "cp932"), ("SC", "gb2312")):
        if han.encode(encoding, "ignore").decode(encoding) == han:
            return region
    return "TC"


@lru_cache(maxsize=16384)
def _font_for(char: str, bold: bool, region: str) -> Font | None:
    for path in _candidates(_script(char), bold):
        if Font(path).covers(char) and _has_outlines(path):
            regional = Font(path, _regional_index(path, region))
            return regional if regional.covers(char) else Font(path)
    return BUILT_IN if BUILT_IN.covers(char) else None


def _bitmap_font_for(char: str) -> Font | None:
    emoji_fonts = (Font(path) for path in _files() if "emoji" in path.name.lower())
    return next((font for font in emoji_fonts if font.covers(char)), None)


@cache
def _has_outlines(path: Path) -> bool:
    with path.open("rb") as file:
        return "CBDT" not in TTFont(file, fontNumber=0, lazy=True)


@cache
def _files() -> tuple[Path, ...]:
    setting = os.environ.get("SHOTLOCK_FONT_DIRS")
    folders = _FOLDERS if setting is None else filter(None, setting.split(os.pathsep))
    return tuple(
        Path(root, name)
        for folder in folders
        for root, _, names in os.walk(os.path.expanduser(folder))  # noqa: PTH111 - never raises
        for name in names
        # LastResort, on macOS, claims every character and draws a box for each.
        if name.lower().endswith((".ttf", ".otf", ".ttc", ".otc")) and "LastResort" not in name
    )


@cache
def _candidates(script: str, bold: bool) -> list[Path]:
    script_name = scripts.script_name(script, "").lower().replace(" ", "").replace("_", "") or "-"

    def rank(path: Path) -> tuple[bool, int, bool, bool, int, Path]:
        name = re.sub(r"\[.*|[-_ ]", "", path.stem.lower())
        family = _STYLE.sub("", name)
        if _CJK_FAMILIES.search(name) if script == "Hani" else script_name in name:
            fit = 0
        elif family in _GENERAL:
            fit = 1 + _GENERAL.index(family)
        else:
            fit = 20 if "symbol" in name else 21
        slanted = "italic" in name or "oblique" in name
        return slanted, fit, "sans" not in name, ("bold" in name) != bold, len(family), path

    return sorted(_files(), key=rank)


@cache
def _regional_index(path: Path, region: str) -> int:
    if not region or path.suffix.lower() not in {".ttc", ".otc"}:
        return 0
    for index in range(5):
        try:
            family, _ = ImageFont.truetype(path, 10, index=index).getname()
        except OSError:
            break
        if family and family.endswith(f" {region}"):
            return index
    return 0


@cache
def _coverage(font: Font) -> tuple[int, ...]:
    """The code points at which coverage starts and stops, in turn. Empty for a font that can't be used."""
    try:
        with font.path.open("rb") if font.path else BytesIO(font.data()) as file:
            face = TTFont(file, fontNumber=font.index, lazy=True)
            if not any(table in face for table in ("glyf", "CFF ", "CFF2", "CBDT")) or "sbix" in face:
                return ()
            face.setGlyphOrder([".notdef"])  # Reading the real glyph names is most of the cost.
            codes = {code for code, glyph in (face.getBestCmap() or {}).items() if glyph != ".notdef"}
    except Exception as error:  # fontTools raises errors of every kind on a damaged file.
        logger.warning("Skipping the font %s: %s", font.path, error)
        return ()
    return tuple(sorted(codes ^ {code + 1 for code in codes}))
