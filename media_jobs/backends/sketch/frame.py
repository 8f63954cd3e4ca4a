"""Draws one picture from its staging. A storyboard frame, a comic panel and a cover all start here."""

from dataclasses import dataclass, replace
from random import Random

from PIL import Image

from media_jobs.backends.orders import Staging
from media_jobs.backends.sketch import notes
from media_jobs.backends.sketch.blocking import MOST_FIGURES, Blocking, block
from media_jobs.backends.sketch.exteriors import WATERS, draw_exterior
from media_jobs.backends.sketch.finish import draw_foreground, draw_streaks
from media_jobs.backends.sketch.geometry import Box, Size, turn
from media_jobs.backends.sketch.head import SKIN
from media_jobs.backends.sketch.interiors import draw_interior
from media_jobs.backends.sketch.objects import draw_object
from media_jobs.backends.sketch.palette import INK, PAPER, RED, palette_for
from media_jobs.backends.sketch.pen import Pen
from media_jobs.backends.sketch.players import Spot, draw_car, draw_players
from media_jobs.backends.sketch.reading import Setting, read_setting
from media_jobs.backends.sketch.sky import draw_weather
from media_jobs.backends.sketch.stage import Stage
from media_jobs.backends.sketch.take import Sheet, Take
from media_jobs.backends.sketch.vocabulary import OBJECTS


@dataclass(frozen=True)
class Drawing:
    picture: Image.Image
    spots: list[Spot]
    #: Not yet written on the picture.
    tags: list[notes.Tag]


def draw_storyboard(staging: Staging, size: Size, take: Take) -> Sheet:
    drawing = draw_frame(staging, size, take)
    picture = take.trace(drawing.picture)
    type_size = min(size[0] / 30, (size[0] * size[1]) ** 0.5 / 50)
    boxes = notes.letter_tags(picture, drawing.tags, type_size, within=Box(0, 0, *size))
    take.check_fonts(" ".join(tag.text[:200].upper() for tag in drawing.tags))
    return Sheet(picture, boxes)


def marks(staging: Staging, take: Take, *, place: str) -> dict[str, float]:
    """How far across the picture each figure will stand, by casefolded name, whatever its size."""
    _, blocking, _ = _plan(staging, Box(0, 0, 1, 1), take, place)
    return {figure.name.casefold(): figure.across for figure in blocking.figures}


def draw_frame(
    staging: Staging,
    size: Size,
    take: Take,
    *,
    nib: float | None = None,
    headroom: float = 0,
    footroom: float = 0,
    place: str = "",
    storyboard: bool = True,
) -> Drawing:
    """`headroom` and `footroom` are shares left for lettering. Only a `storyboard` gets arrows."""
    pen = Pen(size, take.line_seed, nib=nib)
    composed = Box(0, size[1] * headroom, size[0], size[1] * (1 - footroom))
    setting, blocking, dice = _plan(staging, composed, take, place)
    palette = palette_for(setting.light, indoors=setting.indoors)
    stage = Stage(pen, blocking.camera, palette, setting, Random(setting.name), blocking.softness)
    if blocking.size == "insert":
        spots = []
        _insert(stage, OBJECTS.first(staging.description[:2000]), blocking, headroom, dice)
    else:
        spots = _scene(stage, setting, blocking, dice)
    tags = [notes.name_tag(spot, pen.frame, low=not storyboard) for spot in spots if spot.figure.name]
    if storyboard:
        tags += _annotate(pen, blocking, spots)
    return Drawing(pen.image(take.control.check), spots, tags)


def _plan(staging: Staging, frame: Box, take: Take, place: str) -> tuple[Setting, Blocking, Random]:
    dice = Random(f"{take.staging_seed} {staging.description[:200]!a}")
    setting = read_setting(staging, place=place)
    if setting.kind in WATERS and setting.features >= {"boat", "aboard"} and staging.characters:
        setting = replace(setting, features=setting.features | {"afloat"})
    if (
        "driving" in setting.features
        and staging.characters
        and "wide" not in staging.size
        and not setting.indoors
    ):
        setting = replace(setting, indoors=True, kind="car")
    blocking = block(staging, setting, frame, dice)
    if setting.kind == "deck" and not blocking.figures and blocking.size != "pov":
        setting = replace(setting, features=setting.features | {"from_afar"})
    if any(figure.pose == "recline" for figure in blocking.figures):
        setting = replace(setting, features=setting.features | {"in_bed"})
    return setting, blocking, dice


def _scene(stage: Stage, setting: Setting, blocking: Blocking, dice: Random) -> list[Spot]:
    if setting.kind == "car":
        draw_car(stage, blocking.figures)
    elif setting.indoors:
        draw_interior(stage)
    else:
        draw_exterior(stage)
        draw_weather(stage, dice)
    draw_streaks(stage, dice)
    if blocking.size.endswith("wide"):
        draw_foreground(stage, blocking.heading, dice)
    crowd = "crowd" in setting.features and setting.kind != "car" and "close" not in blocking.size
    return draw_players(stage, blocking.figures, crowd=crowd)


def _insert(stage: Stage, thing: str, blocking: Blocking, headroom: float, dice: Random) -> None:
    """The thing on a table top, with the hand of whoever has it."""
    frame = stage.pen.frame
    scale = min(frame.height * (1 - headroom), frame.width) * dice.uniform(0.33, 0.38)
    centre = frame.at(0.5 + blocking.heading * dice.uniform(0, 0.07), 0.5 + headroom / 2)
    card = replace(stage.screen(centre, scale), ink=INK, weight=3.4)
    stage.pen.fill(frame.corners(), card.paint(0.35))
    grain = card.within(0, turn(dice.uniform(-18, 18)))
    for row in range(-12, 13):
        grain.rect(-9, row * 0.5, 9, row * 0.5 + dice.uniform(0.1, 0.3), 0.32, ink=0)
        grain.line([complex(-9, row), complex(9, row)], 0.5, 0.55)
    draw_streaks(stage, dice)
    card.oval(complex(-0.1, -0.8), 1.2, 0.26, (20, 22, 36, 46), ink=0)
    draw_object(card, thing)
    for figure in blocking.figures:
        hand = card.within(complex(-blocking.heading * 1.25, -0.62), turn(24) * 0.9, facing=blocking.heading)
        hand.blob(
            "-.7,.24 -.3,.34 .05,.62 .34,.72 .38,.58 .12,.34 .8,.34 .9,.22 .76,.14 .86,.04 .72,-.06 .76,-.18 "
            ".58,-.25 .54,-.38 0,-.42 -.7,-.26",
            SKIN,
        )
        for finger in (".76,.14 .3,.15", ".72,-.06 .28,-.04", ".58,-.25 .24,-.22"):
            hand.line(finger, 0.6)
        hand.shape("-.6,.34 -.6,-.36 -12,-.9 -12,.9", figure.look.accent)


def _annotate(pen: Pen, blocking: Blocking, spots: list[Spot]) -> list[notes.Tag]:
    frame, tags = pen.frame, []
    if "close" not in blocking.size:
        notes.draw_movement(pen, spots)
    if blocking.size == "pov":
        notes.draw_viewfinder(pen)
        tags.append(notes.Tag(" ".join([*blocking.unseen[:1], "POV"]), RED, frame.at(0.5, 0.96)))
    elif blocking.size == "insert":
        at = frame.at(0.5 - blocking.heading * 0.36, 0.96)
        tags += [notes.Tag(figure.name, figure.look.accent, at) for figure in blocking.figures]
    elif blocking.unseen and len(spots) == MOST_FIGURES:
        tags.append(notes.Tag(f"+{len(blocking.unseen)} more", INK, frame.at(1, 1)))
    pen.layer(-1e5)
    inner = frame.inset(6 * pen.nib).corners()
    for index in range(4):
        outer = frame.corners()
        pen.fill([outer[index - 1], outer[index], inner[index], inner[index - 1]], PAPER)
    pen.outline(inner, INK, 3.6)
    return tags
