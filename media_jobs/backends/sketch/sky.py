"""The sky, in bands of marker, and the weather in front of everything."""

from random import Random

from media_jobs.backends.sketch.geometry import ellipse, scalloped, smooth, spread
from media_jobs.backends.sketch.palette import LAMP, PAPER, WHITE, mix
from media_jobs.backends.sketch.stage import Stage

_BANDS = 7


def draw_sky(stage: Stage) -> None:
    pen, palette, light = stage.pen, stage.palette, stage.setting.light
    dice = Random(stage.setting.name)
    frame, horizon = pen.frame, stage.camera.centre.imag
    depth = max(horizon, frame.height * 0.4)
    pen.layer(1e9)
    edge = [frame.at(0, 1), frame.at(1, 1)]
    for band in range(_BANDS):
        y = horizon - depth * (band + 1) / _BANDS
        marks = [complex(x, y + depth * dice.uniform(-0.035, 0.035)) for x in spread(0, frame.right, 5)]
        top = smooth(marks, closed=False) if band < _BANDS - 1 else [frame.at(0, 0), frame.at(1, 0)]
        pen.fill([*edge, *reversed(top)], mix(palette.horizon, palette.zenith, band / (_BANDS - 1)))
        edge = top
    if light == "underwater":
        return
    pan = -stage.camera.swing / 60 * stage.camera.focal
    dome = stage.screen(complex(stage.camera.centre.real + pan * 0.5, horizon), depth)
    clear = not stage.setting.features & {"rain", "snow", "fog"}
    bearing = dice.choice((-1, 1)) * dice.uniform(0.5, 0.9)
    if light == "night" and clear:
        for _ in range(70):
            star = dome.pixel(complex(dice.uniform(-3, 3), dice.uniform(0.25, 1)))
            radius = pen.nib * dice.uniform(0.6, 1.5)
            pen.fill(ellipse(star, radius, radius, 6), mix(palette.zenith, WHITE, 0.7))
    elif light in {"dawn", "dusk"} and clear:
        dome.glow(complex(bearing, 0.16), 0.42, (255, 236, 180))
        dome.oval(complex(bearing, 0.16), 0.11, 0.11, mix(LAMP, WHITE, 0.55), ink=0)
    cloud = mix(palette.zenith, WHITE, 0.85) if light == "day" else mix(palette.zenith, palette.horizon, 0.55)
    for x in spread(-2.6, 2.6, 7 if clear else 14):
        centre = complex(x + dice.uniform(-0.3, 0.3), dice.uniform(0.45, 0.95))
        puffs = ellipse(centre, dice.uniform(0.2, 0.4), 0.08 if light == "day" else 0.035, 10)
        dome.shape(
            [complex(p.real, max(p.imag, centre.imag - 0.02)) for p in scalloped(puffs, 0.3)], cloud, ink=0
        )
    if light == "night" and clear:
        dome.glow(complex(bearing, 0.72), 0.2, (190, 204, 232))
        dome.oval(complex(bearing, 0.72), 0.07, 0.07, (240, 240, 226), ink=0)
    if "lightning" in stage.setting.features:
        dome.within(bearing).shape(".1,1.1 -.08,.62 .03,.64 -.12,.1 .15,.72 .03,.7 .2,1.1", PAPER, ink=0)


def draw_weather(stage: Stage, dice: Random) -> None:
    pen, features, frame = stage.pen, stage.setting.features, stage.pen.frame
    if "fog" in features:
        pen.layer(0.5)
        for _ in range(6):
            centre = complex(
                frame.width * dice.random(), stage.camera.centre.imag + frame.height * dice.gauss(0, 0.1)
            )
            pen.fill(ellipse(centre, frame.width * 0.6, frame.height * 0.1, 40), (*stage.palette.light, 70))
    pen.layer(-1e3)
    for _ in range(130 if "rain" in features else 0):
        start = frame.at(dice.uniform(0, 1.1), dice.uniform(-0.1, 1))
        pen.line(
            [start, start + complex(-0.3, 1) * pen.nib * dice.uniform(25, 70)], (236, 242, 250, 130), 1.4
        )
    for _ in range(140 if "snow" in features else 0):
        radius = pen.nib * dice.uniform(1.2, 4)
        pen.fill(ellipse(frame.at(dice.random(), dice.random()), radius, radius, 8), WHITE)
