"""What each column of a list holds: by its name, and by its cells where a name has several meanings."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import lru_cache

from storyboards.importers.lists import lengths, terms

#: What a column may be read as, with its name on the page.
FIELDS = {
    "scene": "Scene number",
    "heading": "Scene heading",
    "side": "Interior or exterior",
    "time_of_day": "Time of day",
    "shot": "Shot label",
    "description": "Action",
    "characters": "Characters",
    "dialogue": "Dialogue",
    "voice_over": "Voice-over",
    "sound": "Sound",
    "audio": "Dialogue and sound",
    "size": "Size",
    "angle": "Angle",
    "movement": "Movement",
    "lens": "Lens",
    "camera": "Size, angle, movement and lens",
    "direction": "Screen direction",
    "seconds": "Length in seconds or timecode",
    "frames": "Length in frames",
    "start": "Start time",
    "end": "End time",
    "fps": "Frame rate",
    "transition": "Transition",
    "notes": "Notes",
    "shot_id": "Shot ID",
    "scene_id": "Scene ID",
    "revision": "Revision",
    "continued": "The rest of a long cell",
}
#: Several columns may be read as one of these, and are joined.
JOINED = {"description", "dialogue", "voice_over", "sound", "audio", "camera", "notes", "continued"}
#: A list needs one of these.
CONTENT = {"shot", "description", "dialogue", "voice_over", "audio", "size", "shot_id"}

#: Without accents, brackets or a word for "number". Those in the plural are found too.
_NAMES = {
    "scene": "scene|sc|scn|szene|escena|cena|scena|сцена|场|场景|场次|場|シーン|씬|장면",
    "sequence": "seq|sequence|secuencia|sequenz|section|act|beat",
    "heading": "(?:scene )?(?:heading|title|name|location)|slug ?(?:line)?|set|setting|place|lieu|decor|motiv"
    "|(?:dreh)?ort|lugar|locacion|localizacion|locacao|локация|объект|地点|場所|장소",
    "side": "int ?ext|ext ?int|i e|interior exterior",
    "time_of_day": "day night|d n|time of day|tod|jour nuit|tag nacht|dia noche",
    "shot": "shot(?: name| code| label| letter)?|sh|slate|cut|panel|board|plan|plano|einstellung|inquadratura"
    "|toma|кадр|镜号|镜头|鏡號|カット|컷",
    "count": "id|nb|set ?up|frame|order",
    "description": "(?:shot |visual |action |video )?desc(?:ription)?(?: of (?:the )?(?:shot|action))?|action"
    "|visual|video|what we see|what happens|what is (?:seen|happening)|content|shot details"
    "|beschreibung|handlung"
    "|(?:bild)?inhalt|descripcion|accion|descricao|acao|descrizione|azione|описание|действие|содержание"
    "|画面|画面内容|画面描述|内容|內容|내용|화면",
    "subject": "subject|(?:scene )?(?:description|summary)|detail|picture|image|bild|vision|synopsis|prompt",
    "characters": "character|cast|talent|actor|who|people|personnage|figuren|personen|personaje|personagens"
    "|personaggi|персонажи|人物|角色|登場人物|인물",
    "dialogue": "dialog(?:ue|o|hi|e)?|line|script|spoken|speech|диалог|реплики|текст|对白|台词|台詞"
    "|セリフ|대사",
    "voice_over": "v ?o|voice ?over|narration|narrator|voix off|voz en off|locucion|sprecher|旁白"
    "|ナレーション",
    "sound": "sound(?: effect| design| note| cue| fx)?|sfx|music|ambience|audio note|son|ton|sonido|som|suono"
    "|musi(?:k|que|ca)|звук|音效|音乐|効果音|사운드",
    "audio": "audio|what we hear|аудио|声音|音声",
    "size": "(?:shot |frame )?size|(?:shot |camera )?framing|(?:shot )?type|type of shot"
    "|camera shot|shot scale"
    "|valeur(?: de plan)?|(?:type|echelle|taille) d[eu] plan|cadr(?:e|age)|einstellungsgrosse|grosse"
    "|(?:tipo|tamano|valor) de plano|encuadre|enquadramento|campo|крупность|план|景别|景別|サイズ|사이즈",
    "angle": "(?:camera |cam |shot )?angle|(?:kamera)?perspektive|winkel|angulo|angulacion|angolazione|ракурс"
    "|角度|アングル|앵글",
    "movement": "(?:camera |cam |shot )?(?:move(?:ment)?|motion)|mouvement(?: de)?(?: camera)?"
    "|(?:kamera)?bewegung"
    "|movim(?:i)?ento(?: de camara)?|движение(?: камеры)?|运镜|镜头运动|カメラワーク",
    "lens": "lens(?:e| size| mm)?|focal(?:e| length)?|objectif|objektiv|brennweite|lente|optica"
    "|объектив|焦距|焦段|レンズ",
    "camera": "cam(?:era)?(?: work| direction| note| set ?up| position)?|kamera|camara|камера",
    "direction": "(?:screen )?direction",
    "seconds": "(?:shot |screen |clip |est |estimated |approx )?(?:length|dur(?:ation)?|sec(?:ond)?)"
    "(?: in)?(?: s| sec| second)?|(?:run(?:ning)? ?|screen )time|trt|duree|dauer|lange|duracion"
    "|duracao|durata"
    "|хронометраж|длительность|时长|時長|秒|秒数|尺|길이",
    "time": "time|timing|time ?code|tc|time ?stamp|zeit|temps|tiempo|tempo|время|时间|時間|시간",
    "frames": "frames|frame count|(?:cut )?(?:length|duration)(?: in)? (?:f|fr|frame)|images|コマ",
    "start": "in|start(?: time| tc)?|(?:tc|time ?code|time) in|in point|from",
    "end": "out|end(?: time| tc)?|(?:tc|time ?code|time) out|out point|to",
    "fps": "fps|frame ?rate",
    "transition": "transition|ubergang|transicion|transicao|переход|转场",
    "notes": "(?:\\w+ ){0,2}(?:note|comment|remark)|notiz(?:en)?|(?:an|be)merkung(?:en)?|remarque"
    "|commentaire|nota"
    "|observacione|observacoe|примечани[ея]|комментари[йи]|备注|備考|비고",
    "shot_id": "shot id",
    "scene_id": "scene id",
    "revision": "revision",
    "continued": r"continued \d+",
}
_PATTERNS = {
    name: re.compile(
        unicodedata.normalize("NFKD", f"(?:{pattern})s?").translate(dict.fromkeys(range(0x300, 0x370)))
    )
    for name, pattern in _NAMES.items()
}
_ACCENT = re.compile("[\u0300-\u036f]")
_NUMBER = re.compile(r"\b(?:no?|nr|num|number|numero|nummer)\b")
_BRACKETS = re.compile(r"[(\[][^()\[\]]*[)\]]")
_PARTS = re.compile(r"[/&+,\n]| and | or | - ", re.I)
_IN_FRAMES = re.compile(r"\b(?:f|fr|frames?)\b", re.I)
_UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.I)
_CAMERA = {"size", "angle", "movement", "lens", "camera"}
_IN_ANY_TABLE = {"notes", "count", "start", "end", "time", "characters", "heading", "subject", "sequence"}
_HINTS = {
    **dict.fromkeys(("action", "description", "content", "visual", "prompt"), "subject"),
    **dict.fromkeys(("vo", "voiceover", "narration"), "voice_over"),
    **dict.fromkeys(("sfx", "music"), "sound"),
    **{name: name for name in ("dialogue", "transition", "lens", "angle", "movement")},
}
_NOT_CONTENT = {"file", "link", "url", "path", "id", "status", "negative", "time", "call", "ref", "reference"}
#: These stand in for a field only where no column is named for it.
STAND_INS = {"sequence": "scene", "count": "shot", "subject": "description"}


@lru_cache(maxsize=4096)
def meaning(header: str) -> str:
    """One of `FIELDS` or `STAND_INS`, "time", or blank."""
    if not header.strip() or len(header) > 80:
        return ""
    name = _BRACKETS.sub(" ", header)
    found = _named(name) if name.strip() else ""
    if not found:  # Such as "Dialogue / SFX".
        parts = [each for part in _PARTS.split(name) if re.search(r"\w", part) and (each := _named(part))]
        found = _combined(parts) if len(name.split()) <= 6 else ""
    return "frames" if found in ("seconds", "time") and _IN_FRAMES.search(header) else found


@lru_cache(maxsize=4096)
def hinted(header: str) -> str:
    """A guess at a name that has no `meaning`, from one of its words: "image_prompt", "Transition out"."""
    words = re.findall(r"[^\W_]+", header.casefold()) if len(header) <= 80 else []
    if len(words) > 3 or _NOT_CONTENT.intersection(words):
        return ""
    return next((_HINTS[word] for word in words if word in _HINTS), "")


def score(row: Sequence[str]) -> int:
    """How many kinds of column a row names, if it could be a list's header."""
    kinds = {meaning(cell) for cell in row if len(cell) <= 80} - {""}
    if kinds:
        kinds |= {hinted(cell) for cell in row if len(cell) <= 80 and not meaning(cell)} - {""}
    telling, seen = kinds - _IN_ANY_TABLE, kinds & {"description", "subject"}
    # Item, Description and Notes may as well be a budget.
    is_header = len(telling | seen) > 1 and telling - seen
    is_header = is_header or (len(kinds) > 1 and telling & {"shot", "shot_id"})
    is_header = is_header or ("description" in kinds and kinds & {"count", "time"})
    return len(kinds) if is_header and kinds & {*CONTENT, "subject"} else 0


def by_content(field: str, cells: Sequence[str]) -> str:
    """What a column of this `meaning` holds, given some of its cells that aren't blank."""

    def most(test: Callable[[str], object]) -> bool:
        return 2 * sum(bool(test(cell)) for cell in cells) > len(cells)

    if field in ("shot_id", "scene_id") and cells and not any(map(_UUID.fullmatch, cells)):
        field = field.removesuffix("_id")
    match field:
        case "shot" | "count" | "scene" if most(lambda cell: len(cell.split()) > 7):
            return "subject"
        case "shot" if most(lambda cell: not cell[0].isdigit() and terms.read_camera(cell, "size").size):
            return "camera"
        case "shot" if most(lambda cell: len(cell.split()) > 1 and not re.search(r"\d", cell)):
            return "subject"
        case "count" | "frames" | "seconds" | "fps" if most(lambda cell: not re.search(r"\d", cell)):
            return "shot" if field == "count" and most(lambda cell: len(cell) < 3) else ""
        case "dialogue" if most(lambda cell: not any(map(str.isalpha, cell))):
            return ""  # The script's page or line.
        case "time" if most(terms.is_time_of_day):
            return "time_of_day"
        case "time":
            return lengths.kind_of_times(cells)
        case "start" | "end" if not cells or not most(lengths.is_screen_time):
            return ""
        case "direction" if most(lambda cell: not terms.read_direction(cell)):
            return "notes"
        case "camera" if most(lambda cell: not terms.read_camera(cell, "camera").found):
            return ""  # Which camera, such as A or B.
        case "revision" if most(lambda cell: len(cell) < 20):
            return ""
    return field


def has_id(text: str) -> bool:
    return bool(_UUID.search(text))


def _named(header: str) -> str:
    text = _ACCENT.sub("", unicodedata.normalize("NFKD", header).casefold())
    words = " ".join(_NUMBER.sub(" ", re.sub(r"[\W_]+", " ", text)).split())
    if not words and not re.search(r"[#\w]", text):
        return ""
    spellings = (words, " ".join(re.findall(r"[^\W_]+", text)))
    # A plural can mean something else, as "Frames" does.
    names = ("frames", "shot_id", "scene_id", "time_of_day", *_PATTERNS)
    for spelling in spellings[::-1]:
        if found := next((name for name in names if spelling and _PATTERNS[name].fullmatch(spelling)), ""):
            return found
    return "" if words else "count"


def _combined(parts: list[str]) -> str:
    kinds = set(parts)
    if len(kinds) > 1 and kinds <= {*_CAMERA, "shot"}:
        return "camera"
    if kinds & {"sound", "audio"} and kinds & {"dialogue", "voice_over"}:
        return "audio"
    if kinds == {"scene", "shot"}:
        return "shot"
    return "description" if "description" in kinds else next(iter(parts), "")
