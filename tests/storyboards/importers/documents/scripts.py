"""Screenplays as lists of (kind, text), and the same written as Fountain, a PDF and a Word file."""

import io
import textwrap
from itertools import chain

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.shared import Pt
from fpdf import FPDF
from hypothesis import strategies as st

SCRIPT = [
    ("heading", "INT. BAKERY - NIGHT"),
    ("action", "Flour hangs in the air. HANNE (50s) slides a tray of half-risen loaves into the oven."),
    ("cue", "HANNE"),
    ("parenthetical", "(to the loaves)"),
    ("dialogue", "Rise, or I will sell you as doorstops to the first fool who comes in."),
    ("heading", "EXT. YARD - DAWN"),
    ("action", "Toby counts coins."),
    ("cue", "TOBY (O.S.)"),
    ("dialogue", "Eleven."),
]
#: The indent and the width, in letters.
COLUMNS = {
    "heading": (0, 58),
    "action": (0, 58),
    "cue": (22, 36),
    "parenthetical": (16, 20),
    "dialogue": (10, 35),
}
STYLES = {"heading": "Scene Heading", "cue": "Character"}

_WORDS = st.sampled_from(
    [
        "oven",
        "flour",
        "the",
        "a",
        "slides",
        "waits",
        "café",
        "under",
        "rain",
        "Toby",
        "12",
        "KNOCK",
        "half-risen",
        "it's",
    ]
)
_sentences = st.lists(_WORDS, min_size=1, max_size=40).map(lambda words: f"Then {' '.join(words)}.")
_said = st.tuples(st.sampled_from(["", "", "(dry)", "(to the loaves, as if they could hear)"]), _sentences)


def _speech(name, parts):
    said = ((("parenthetical", manner), ("dialogue", line)) for manner, line in parts)
    return [("cue", name), *((kind, text) for kind, text in chain(*said) if text)]


_speeches = st.builds(
    _speech,
    st.sampled_from(["HANNE", "TOBY (V.O.)", "DR. MÜLLER", "GUARD #2"]),
    st.lists(_said, min_size=1, max_size=2),
)
_scenes = st.builds(
    lambda heading, opening, beats: [("heading", heading), ("action", opening), *chain(*beats)],
    st.sampled_from(["INT. BAKERY - NIGHT", "EXT. YARD - DAWN", "INT./EXT. VAN - MOVING"]),
    _sentences,
    st.lists(_speeches | _sentences.map(lambda text: [("action", text)]), min_size=1, max_size=8),
)
scripts = st.lists(_scenes, min_size=1, max_size=6).map(lambda found: list(chain(*found)))


def story(screenplay):
    return [(scene.slugline, scene.shots) for scene in screenplay.scenes]


def speeches(screenplay):
    shots = (shot for scene in screenplay.scenes for shot in scene.shots)
    return [(speech.character, speech.line) for shot in shots for speech in shot.dialogue]


def notices(screenplay):
    return [f"{notice.where}: {notice.message}" for notice in screenplay.warnings]


def as_fountain(script):
    lines = (text if kind in ("parenthetical", "dialogue") else f"\n{text}" for kind, text in script)
    return "\n".join(lines).encode()


def new_pdf(paper="letter"):
    pdf = FPDF(unit="pt", format=paper)
    pdf.set_font("Courier", size=12)
    return pdf


def typed(*pages, pdf=None):
    """A PDF with each page's text where it stands in the string, from a margin of one inch."""
    pdf = pdf or new_pdf()
    for page in pages:
        pdf.add_page()
        for row, line in enumerate(page.split("\n")):
            pdf.text(72, 84 + 12 * row, line)
    return bytes(pdf.output())


def as_pdf(script, *, paper="letter", rows=54, numbered=False, production=False, facing=0):
    """Printed as a screenwriting program does. `production` adds all that a shooting script has."""
    pdf, row, scene, speaker = new_pdf(paper), rows, 0, ""

    def put(column, line, text):
        pdf.text(108 + facing * (pdf.page % 2) + 7.2 * column, 84 + 12 * line, text)

    def margins(line, text):
        put(0, line, text)
        if numbered:
            put(-7, line, str(scene))
            put(60, line, str(scene))

    def turn_page(*, in_scene, in_speech):
        if production and in_speech:
            put(22, row, "(MORE)")
        if production and in_scene:
            put(48, rows + 2, "(CONTINUED)")
        pdf.add_page()
        put(58, -3, f"{pdf.page}.")
        if not production:
            return 0
        put(0, -3, f"LOAVES - {('Blue', 'Pink', 'Buff')[pdf.page % 3]} Rev. 3/4/26")
        with pdf.rotation(45, 150, 600), pdf.local_context(font_size_pt=60):
            pdf.text(150, 600, "CONFIDENTIAL")
        with pdf.local_context(text_color=200):
            pdf.text(200, 300, "Property of the studio")
        if in_scene:
            margins(0, "CONTINUED:")
        if in_speech:
            put(22, 2, f"{speaker} (CONT'D)")
        return 2 * in_scene + in_speech

    for kind, text in script:
        indent, width = COLUMNS[kind]
        lines = textwrap.wrap(text, width)
        row += kind not in ("parenthetical", "dialogue")
        for index, line in enumerate(lines):
            # A name stays with the start of its speech, and a heading with its action.
            needed = {"heading": 3, "cue": 4, "parenthetical": 0 if index else 3}.get(kind, 1)
            if row + needed > rows:
                in_scene = kind != "heading"
                row = turn_page(in_scene=in_scene, in_speech=kind in ("parenthetical", "dialogue"))
            if kind == "heading":
                scene += 1
                margins(row, line)
            else:
                put(indent, row, line)
            if production and row % 3 == 0:
                put(64, row, "*")
            row += 1
        speaker = text if kind == "cue" else speaker
    return bytes(pdf.output())


def as_word(script, way="styles"):
    document = new_word()
    for kind, text in script:
        indent = COLUMNS[kind][0]
        if way == "styles":
            document.add_paragraph(text, STYLES.get(kind, kind.title()))
            continue
        if way != "indents" and kind not in ("parenthetical", "dialogue"):
            document.add_paragraph()
        paragraph = document.add_paragraph(
            {"tabs": "\t" * (indent // 5), "spaces": " " * indent}.get(way, "") + text
        )
        if way == "indents":
            paragraph.paragraph_format.left_indent = Pt(7.2 * indent)
        elif way == "centred" and indent:
            paragraph.alignment = 1
    return saved(document)


def new_word():
    return docx.Document(io.BytesIO(_TEMPLATE))


def saved(document):
    document.save(file := io.BytesIO())
    return file.getvalue()


def _template():
    """python-docx's own has 800 kB of styles, which take longer to read than any test's script."""
    document = docx.Document()
    for style in list(document.styles.element):
        if not style.tag.endswith("}style") or style.name_val not in ("Normal", "heading 1"):
            document.styles.element.remove(style)
    for key, relation in list(document.part.rels.items()):
        if not relation.reltype.endswith("/styles"):
            del document.part.rels[key]
    for kind in COLUMNS:
        document.styles.add_style(STYLES.get(kind, kind.title()), WD_STYLE_TYPE.PARAGRAPH)
    return saved(document)


_TEMPLATE = _template()
