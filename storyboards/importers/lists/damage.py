"""What a spreadsheet does to a cell that nobody has edited."""

import re

_NUMBER = re.compile(r"[-+]?(?:\d{1,20}(?:[.,]\d{0,20})?|[.,]\d{1,20})(?:E[-+]?\d{1,2})?", re.I)
#: A spreadsheet leaves these as they are.
_PLAIN = re.compile(r"0|-?[1-9][0-9]{0,10}")
_MONTH = (
    r"(?:j[aä]n|f[eé][bv]|m[aä]r|mrz|a[pbv]r|ma[iygj]|mei|ju[iln]|gen|giu|lug|ene|aug|ago|ao[uû]|se[pt]"
    r"|o[ckut]t|nov|d[eéi][cz]|янв|фев|мар|апр|ма[йя]|июн|июл|авг|сен|окт|ноя|дек)[^\W\d]{0,6}\.?"
)
DATE = re.compile(
    rf"\d{{1,4}}([-/.])\d{{1,2}}\1\d{{2,4}}|\d{{1,2}}[-/. ]{{1,2}}{_MONTH}(?:[- ]\d{{2,4}})?"
    rf"|{_MONTH}[- ]\d{{1,4}}|\d{{1,2}}[月월] ?\d{{1,2}}[日일]",
    re.I,
)
#: Numbers, dates, times, percentages, prices and truth values, and the errors of a formula.
_CONVERTIBLE = re.compile(
    rf"(?=.*\d)[-+(]?[$€£¥]?[\d.,:/ -]+(?:%|\)|[$€£]|[AP]\.?M?\.?|E[-+]?\d+)?|{DATE.pattern}"
    r"|TRUE|FALSE|WAHR|FALSCH|VRAI|FAUX|VERDADERO|VERO|FALSO|#[A-Z/0]+[?!]",
    re.I,
)
_UNSAFE = re.compile(r"[^\x00-\x7f]|\?")


def same_number(one: str, other: str) -> bool:
    """As 010 and 10 are, or 1.10 and 1,1."""
    if not (_NUMBER.fullmatch(one) and _NUMBER.fullmatch(other)):
        return False
    return float(one.replace(",", ".")) == float(other.replace(",", "."))


def is_converted(before: str, after: str) -> bool:
    """Whether `before` is something that a spreadsheet rewrites, and `after` something that it writes."""
    if _PLAIN.fullmatch(before) or max(len(before), len(after)) > 30:
        return False
    if re.fullmatch(r"\d+[AP]", before, re.I):  # A label. It takes a space to make it a time.
        return False
    return bool(_CONVERTIBLE.fullmatch(before) and _CONVERTIBLE.fullmatch(after))


def is_unicode(data: bytes | str) -> bool:
    """A file with nothing but ASCII may have had other letters before it was saved."""
    if isinstance(data, str) or data.startswith((b"\xff\xfe", b"\xfe\xff")):
        return True
    return not data.isascii() and "\ufffd" not in data.decode(errors="replace")


def lost_letters(before: str, after: str, *, only: bool = False) -> bool:
    """Whether a code page has replaced letters of `before`, and with `only`, whether that is all."""
    if before.isascii():
        return False
    if not only:
        gone = {letter for letter in before if not letter.isascii()}.difference(after)
        return bool(gone) and after.count("?") > before.count("?")
    if len(before) == len(after) and all(
        a == b or not a.isascii() for a, b in zip(before, after, strict=True)
    ):
        return True
    return after.count("?") > before.count("?") and _UNSAFE.sub("", before) == _UNSAFE.sub("", after)
