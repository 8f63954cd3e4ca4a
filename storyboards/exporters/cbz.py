"""A comic book archive: the pictures as they were rendered, in order, and ComicInfo.xml."""

from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, indent, tostring
from zipfile import ZipFile

from storyboards.exporters.monitor import Monitor, tracked
from storyboards.exporters.names import one_line
from storyboards.exporters.options import ExportOptions
from storyboards.exporters.pictures import blank_leaf, reading_pictures
from storyboards.exporters.snapshot import Book


def write(book: Book, path: Path, options: ExportOptions, monitor: Monitor) -> None:
    pages = []
    digits = max(4, len(str(len(book.leaves))))  # Readers go by the order of the names.
    with ZipFile(path, "w") as archive, reading_pictures(monitor) as pictures:
        for index, leaf in enumerate(tracked(book.leaves, monitor)):
            picture = pictures.first_of(leaf.pictures, leaf.full_name) or blank_leaf(leaf)
            extension, data = picture.portable()
            archive.writestr(f"{index + 1:0{digits}}.{extension}", data)
            width, height = picture.image.size
            page = {"Image": index, "Type": _page_type(book, index), "ImageSize": len(data)}
            page |= {"ImageWidth": width, "ImageHeight": height}
            if leaf.chapter and (index == 0 or leaf.chapter != book.leaves[index - 1].chapter):
                page["Bookmark"] = one_line(leaf.chapter)
            pages.append(Element("Page", {name: str(value) for name, value in page.items()}))
        archive.writestr("ComicInfo.xml", _comic_info(book, pages))


def _page_type(book: Book, index: int) -> str:
    """A reader takes a FrontCover for the whole book's, so the issues of a season have inner ones."""
    side = book.leaves[index].side
    if side == "front" and index == 0:
        return "FrontCover"
    if side == "back" and index == len(book.leaves) - 1:
        return "BackCover"
    return "InnerCover" if side else "Story"


def _comic_info(book: Book, pages: list[Element]) -> bytes:
    root = Element("ComicInfo")
    fields = {  # In the order that the schema demands.
        "Title": book.title,
        "Series": book.series,
        "Number": book.number,
        "Volume": book.volume,
        "Summary": book.summary,
        "Writer": book.author,
        "PageCount": len(pages),
    }
    for name, value in fields.items():
        if value not in (None, ""):
            SubElement(root, name).text = "\n".join(map(one_line, str(value).splitlines()))
    SubElement(root, "Pages").extend(pages)
    indent(root)
    document: bytes = tostring(root, "utf-8", xml_declaration=True)
    return document
