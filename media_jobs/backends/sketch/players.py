"""Puts the figures on the stage, with whatever they sit on, lie in or ride in."""

from dataclasses import dataclass, replace
from random import Random

from media_jobs.backends.sketch import furniture, nature
from media_jobs.backends.sketch.body import draw_figure
from media_jobs.backends.sketch.card import Card, Paint
from media_jobs.backends.sketch.figure import HEAD, Figure
from media_jobs.backends.sketch.geometry import clamp, spread
from media_jobs.backends.sketch.looks import extra
from media_jobs.backends.sketch.palette import INK, Colour, mix
from media_jobs.backends.sketch.stage import Stage

_FOREGROUND = -500


@dataclass(frozen=True)
class Spot:
    """Where a figure ended up, in pixels."""

    figure: Figure
    head: complex
    head_radius: float
    feet: complex


def draw_players(stage: Stage, figures: list[Figure], *, crowd: bool) -> list[Spot]:
    stage = stage.squared()
    if crowd:
        _crowd(stage)
    spots = [_player(stage, figure) for figure in figures]
    sitters = [_position(stage, figure) for figure in figures if figure.pose == "sit" and figure.depth > 0.9]
    stage.layer(_FOREGROUND)
    if sitters:
        left, right = min(x for x, _ in sitters), max(x for x, _ in sitters)
        if "afloat" in stage.setting.features:
            _hull(stage.front(-0.2).within((left + right) / 2), (right - left) / 2 + 1)
        elif "table" in stage.setting.features:
            if len(sitters) == 1:
                ahead = next(figure.facing for figure in figures if figure.pose == "sit")
                left, right = sorted((left, left + ahead * 1.6))
            furniture.table(stage, (left + 0.2, right - 0.2), (-0.35, 0.25))
    return spots


def _position(stage: Stage, figure: Figure) -> tuple[float, float]:
    """The x and z of the spot that puts the figure's head on its mark."""
    camera = stage.camera
    depth = camera.distance * figure.depth
    x = (figure.across * stage.pen.frame.width - camera.centre.real) * depth / camera.focal
    lead = figure.skeleton.head.real * figure.look.height * figure.facing
    wide = stage.pen.frame.width * depth / camera.focal > 2
    return x - lead * (0.4 if wide else 1), depth - camera.distance


def _player(stage: Stage, figure: Figure, fade: float = 0) -> Spot:
    x, z = _position(stage, figure)
    stage.layer(-1 / figure.depth)
    ground = stage.upright(x, z).within(0, figure.look.height, facing=figure.facing)
    palette = stage.palette
    # A shoulder in the foreground is out of the light.
    tint, share = (palette.dark, 0.3) if figure.turned > 90 else (palette.middle, max(palette.gloom, fade))

    def paint(paint: Paint) -> Colour:
        if not isinstance(paint, tuple):
            return palette.tone(paint)
        return mix(paint, tint, share) if len(paint) == 3 else paint

    metre = abs(ground.pixel(1j) - ground.pixel(0))
    weight = clamp((metre / stage.pen.nib) ** 0.5 / 6, 1.1, 8)
    card = replace(ground, paint=paint, ink=mix(INK, palette.middle, fade), weight=weight)
    lying = figure.pose in {"lie", "recline"}
    ground.oval(-0.05, 1.1 if lying else 0.42, 0.055, (20, 22, 36, 60), ink=0)
    ground.hatch(-0.75, -0.04, 0.1, 0.04, 7)
    if figure.pose == "recline":
        ground.rect(-0.86, 0, -0.78, 1.25, 0.6)
        ground.rect(-0.78, 0.22, 1.15, 0.56, 0.12)
        ground.rect(1.12, 0, 1.2, 0.8, 0.6)
        ground.blob("-.8,.58 -.84,1.1 -.66,1.26 -.36,.9 -.1,.58", 0)
    elif figure.pose == "ride":
        _car_seat(ground)
    elif figure.pose == "sit" and stage.setting.indoors:
        furniture.chair(ground)
    elif figure.pose == "sit":
        nature.rock(ground.within(0, 0.56), Random(0))
    draw_figure(card, figure)
    if figure.pose == "recline":
        ground.blob("-.14,.4 -.1,.7 .06,.84 .45,.88 .8,.86 1,.9 1.12,.6 1.1,.32 .5,.3", 0.3)
        ground.line(".1,.8 .06,.6 .1,.36", 0.7)
    return Spot(figure, card.pixel(figure.skeleton.head), metre * HEAD, card.pixel(0))


def _crowd(stage: Stage) -> None:
    dice = Random(stage.setting.name)
    for index, across in enumerate(spread(0.06, 0.94, 9)):
        depth = 1 + dice.uniform(1.5, 2.3 if stage.setting.indoors else 4) / stage.camera.distance
        figure = Figure("", extra(index), facing=1 if across < 0.5 else -1, across=across, depth=depth)
        _player(stage, replace(figure, across=across + dice.uniform(-0.03, 0.03)), fade=0.55)


def _hull(card: Card, half: float) -> None:
    sheer = [complex(-half, 0.6), complex(0, 0.52), complex(half + 0.4, 0.72)]
    card.shape([*sheer, complex(half - 0.2, -0.05), complex(-half + 0.15, -0.05)], 0.55)
    card.line([point - 0.16j for point in (sheer[0] + 0.05, sheer[1], sheer[2] - 0.15)], 0.7)
    card.line([complex(-half - 0.4, -0.06), -0.09j, complex(half + 0.3, -0.05)], 2.5, 0.02)


def _car_seat(card: Card) -> None:
    card.blob("-.16,1.08 -.17,1.3 0,1.35 .15,1.3 .14,1.08", 0.62)
    card.blob("-.3,.3 -.3,.9 -.18,1.05 .18,1.05 .3,.9 .3,.3", 0.56)


def draw_car(stage: Stage, figures: list[Figure]) -> None:
    """The inside of a car, from the bonnet."""
    pen, sky = stage.pen, stage.palette
    stage.layer(1e6)
    pen.fill(pen.frame.corners(), sky.tone(0.72))
    cabin = stage.upright(0, 0) if figures else stage.screen(pen.frame.at(0.5, 1.45), pen.frame.height * 0.85)
    cabin.shape("-.62,1.02 .62,1.02 .52,1.42 -.52,1.42", mix(sky.horizon, sky.zenith, 0.4))
    cabin.shape("-.61,1.03 .61,1.03 .58,1.17 -.58,1.17", 0.36, ink=0)
    cabin.shape("-.3,1.03 .3,1.03 .02,1.17 -.02,1.17", 0.55, ink=0.5)
    for side in (-1, 1):
        cabin.within(0, facing=side).shape(
            ".74,1 1.5,.84 1.3,1.52 .64,1.43", mix(sky.horizon, sky.zenith, 0.2)
        )
    cabin.rect(-0.75, 0.3, 0.75, 0.98, 0.5)
    stage.layer(_FOREGROUND)
    wheel = _position(stage, figures[0])[0] if figures else 0.4
    cabin.within(wheel).line("-.22,.6 -.18,.82 0,.91 .18,.82 .22,.6", 8, 0.95)
    cabin.shape("-4,.6 -1,.68 0,.72 1,.68 4,.6 4,-3 -4,-3", 0.86)
    cabin.shape("-4,1.5 0,1.54 4,1.5 4,5 -4,5", 0.86)
    cabin.rect(-0.11, 1.42, 0.11, 1.49, 0.92)
    cabin.rule(0, 1.49, 0, 1.55, 2)
