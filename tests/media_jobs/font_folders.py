"""Fonts made for the tests, so that they don't depend on what is installed."""

from contextlib import contextmanager

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

from media_jobs.imaging import fonts


@contextmanager
def only_fonts_in(folder):
    try:
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("SHOTLOCK_FONT_DIRS", str(folder))
            fonts.forget()
            yield folder
    finally:
        fonts.forget()


def block_font(characters, *, family="Blocks", height=700):
    """A font that draws each of the characters as a solid block, one em apart."""
    pen = TTGlyphPen(None)
    pen.moveTo((100, 0))
    for corner in ((100, height), (900, height), (900, 0)):
        pen.lineTo(corner)
    pen.closePath()
    builder = FontBuilder(1000)
    builder.setupGlyphOrder([".notdef", "block"])
    builder.setupCharacterMap({ord(char): "block" for char in characters})
    builder.setupGlyf({".notdef": TTGlyphPen(None).glyph(), "block": pen.glyph()})
    builder.setupHorizontalMetrics({".notdef": (1000, 0), "block": (1000, 100)})
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": family, "styleName": "Regular"})
    builder.setupOS2()
    builder.setupPost()
    return builder.font


def require_font_for(text):
    if fonts.missing(text):
        pytest.skip(f"no installed font has {text}")
