"""How a Word paragraph looks, from its style, the styles under that, and what was set on it by hand."""

from dataclasses import dataclass, replace
from typing import Any

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
#: An lxml element.
Node = Any
_ON = ("", "1", "true", "on")


@dataclass(frozen=True)
class Format:
    #: The style's name, and those of the styles that it is based on, in lower case.
    styles: tuple[str, ...] = ()
    #: In points.
    indent: float = 0
    first_line: float = 0
    alignment: str = ""
    capitals: bool = False
    bold: bool = False
    #: Hidden or struck out.
    unread: bool = False


class Styles:
    def __init__(self, styles: Node) -> None:
        self._styles = {style.get(f"{W}styleId"): style for style in styles.iter(f"{W}style")}
        self._formats: dict[str | None, Format] = {}

    def of_paragraph(self, properties: Node) -> Format:
        style_id = _value(properties, "pStyle")
        if style_id not in self._formats:
            self._formats[style_id] = self._inherited(style_id)
        return _with(self._formats[style_id], properties)

    def _inherited(self, style_id: str | None) -> Format:
        chain: list[Node] = []
        style = self._styles.get(style_id)
        while style is not None and len(chain) < 20:
            chain.append(style)
            style = self._styles.get(_value(style, "basedOn") or "")
        format = Format(tuple((_value(style, "name") or "").lower() for style in chain))
        for style in reversed(chain):
            format = with_font(_with(format, style.find(f"{W}pPr")), style.find(f"{W}rPr"))
        return format


def is_on(properties: Node, name: str) -> bool:
    return _value(properties, name) in _ON


def with_font(format: Format, properties: Node) -> Format:
    if properties is None:
        return format
    switches = {child.tag: child.get(f"{W}val", "") in _ON for child in properties}
    unread = [switches[W + name] for name in ("vanish", "strike", "dstrike") if W + name in switches]
    return replace(
        format,
        capitals=switches.get(f"{W}caps", format.capitals),
        bold=switches.get(f"{W}b", format.bold),
        unread=any(unread) if unread else format.unread,
    )


def _with(format: Format, properties: Node) -> Format:
    if properties is None:
        return format
    if alignment := _value(properties, "jc"):
        format = replace(format, alignment=alignment)
    indents = properties.find(f"{W}ind")
    for name, twips in () if indents is None else indents.items():
        points = int(twips) / 20 if len(twips) < 8 and twips.removeprefix("-").isdecimal() else 0
        if name in (f"{W}left", f"{W}start"):
            format = replace(format, indent=points)
        elif name in (f"{W}firstLine", f"{W}hanging"):
            format = replace(format, first_line=points if name.endswith("Line") else -points)
    return format


def _value(parent: Node, name: str) -> str | None:
    child = None if parent is None else parent.find(W + name)
    return None if child is None else str(child.get(f"{W}val", ""))
