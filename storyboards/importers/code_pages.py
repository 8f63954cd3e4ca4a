"""Deprecated. `storyboards.importers.files.decode` turns a file's bytes into text."""

from dataclasses import dataclass

from typing_extensions import deprecated

from storyboards.importers.decoding import CODE_PAGES, detect

_LATIN = ("cp1250", "cp1252", "cp1254", "cp1257", "mac_roman")


@dataclass(frozen=True)
class CodePage:
    codec: str
    name: str
    languages: tuple[str, ...]
    latin: bool = False
    everyday: range | None = None
    weight: float = 1


@deprecated("guess_code_page is deprecated. Use storyboards.importers.files.decode.")
def guess_code_page(data: bytes) -> CodePage:
    """The code page of a file that isn't Unicode. `languages`, `everyday` and `weight` are left unset."""
    codec = "cp1252" if data.isascii() else detect(data, CODE_PAGES, "cp1252")[0]
    return CodePage(codec, CODE_PAGES[codec], (), latin=codec in _LATIN)
