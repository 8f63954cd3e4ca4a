"""Places on, beside and under water."""

from itertools import pairwise

from media_jobs.backends.sketch import buildings, furniture, nature
from media_jobs.backends.sketch.geometry import points, spread, turn
from media_jobs.backends.sketch.palette import LAMP, PAPER
from media_jobs.backends.sketch.stage import Stage


def sea(stage: Stage, hand: int) -> None:
    nature.ground(stage, 0.12, grass=False, reach=3)
    nature.water(stage, -40 if "afloat" in stage.setting.features else 4.5, 3000)
    headland = stage.piece(hand * 75, 130).within(0, facing=hand)
    headland.shape("-34,0 -28,5 -22,6 -17,12 10,15 50,13 140,18 140,0", 0.65)
    for x, z, size in ((4.5, 4, 1.2), (6.2, 5.5, 1.8), (-7, 9, 1)):
        nature.rock(stage.piece(hand * x, z, size), stage.plan)
    for _ in range(0 if stage.palette.lamps_lit else 4):
        gull = stage.piece(stage.plan.uniform(-14, 14), 26).within(stage.plan.uniform(6, 11) * 1j)
        gull.line("-.5,.1 -.22,.2 0,0 .22,.2 .5,.1")


def lighthouse(stage: Stage, hand: int) -> None:
    sea(stage, -hand)
    point = stage.piece(hand * 13, 56)
    buildings.lighthouse(stage, point.within(1.6j, facing=hand))
    for x, size in ((0, 3), (5, 3.4), (-4.5, 2.4), (9, 2.6), (13, 2), (2.5, 2.2)):
        nature.rock(point.within(hand * x - 0.3j, size), stage.plan)


def deck(stage: Stage, hand: int) -> None:
    nature.ground(stage, grass=False)
    nature.water(stage, -40, 3000)
    if "from_afar" in stage.setting.features:
        buildings.boat(stage, stage.piece(hand * 2, 9).within(0, turn(5), facing=-hand))
        return
    stage.at(0, 12)
    rail = points("-2.6,-7 -2.6,2 -1.9,5 0,7.5 1.9,5 2.6,2 2.6,-7")
    stage.level().shape(rail, 0.34)
    for x in spread(-2.2, 2.2, 12):
        stage.level().rule(x, -7, x, 3.4, 0.4)
    for a, b in pairwise(rail):
        stage.face(
            [(a.real, 0, a.imag), (b.real, 0, b.imag), (b.real, 0.8, b.imag), (a.real, 0.8, a.imag)], 0.55
        )
    mast = stage.piece(-hand * 0.6, 4.5)
    mast.rect(-0.07, 0, 0.07, 6, 0.7)
    for foot in (-1.6, 2.4):
        mast.rule(0, 5.6, hand * foot, 0.8, 0.5)
    wheelhouse = stage.block((hand * 0.3, hand * 2), (0, 2.3), (2, 3.6), 0.12).within(0, facing=hand)
    wheelhouse.rect(0.5, 1.35, 1.8, 2.05, LAMP if stage.palette.lamps_lit else 0.6)
    wheelhouse.rule(1.15, 1.35, 1.15, 2.05, 1.4)
    wheelhouse.oval(complex(1.15, 0.7), 0.32, 0.32, 0.6)
    wheelhouse.oval(complex(1.15, 0.7), 0.17, 0.17, 0.12)


def harbour(stage: Stage, hand: int) -> None:
    nature.ridge(stage, 300, 20, 0.5)
    nature.ground(stage, grass=False)
    nature.water(stage, -40, 3000)
    if "afloat" not in stage.setting.features:
        stage.level().rect(-60, -60, 60, 3, 0.28)
        for x in spread(-14, 14, 36):
            stage.level().rule(x, -12, x, 3, 0.4)
        for x in spread(-12, 12, 9):
            stage.piece(x, 2.9).rect(-0.13, 0, 0.13, 0.75, 0.66)
        furniture.crate(stage, hand * 4, 2.4, 0.8)
        buildings.street_lamp(stage, -hand * 4.5, 2.6)
    for x, z in ((6, 12), (-10, 26), (16, 40)):
        buildings.boat(stage, stage.piece(hand * x, z, 1.2).within(0, facing=hand))


def river(stage: Stage, hand: int) -> None:
    nature.ridge(stage, 200, 22, 0.5)
    nature.ground(stage, 0.28, reach=2.5)
    nature.water(stage, -40 if "afloat" in stage.setting.features else 3, 26)
    nature.trees(stage, 16, (27, 40))
    for _ in range(16):
        reed = stage.piece(hand * stage.plan.uniform(2.6, 5.5), 2.6, stage.plan.uniform(0.7, 1.2))
        reed.line("0,0 .03,.6 .14,1.1", 0.8)
        reed.line(".1,.95 .17,1.2", 2.4)


def underwater(stage: Stage, hand: int) -> None:
    dice = stage.plan
    nature.ridge(stage, 40, 5, 0.7)
    nature.ground(stage, 0.5, grass=False)
    for _ in range(22):
        card = stage.piece(dice.uniform(-11, 11), dice.uniform(2, 12), dice.uniform(0.6, 1.3))
        card.blob("0,0 .2,.7 0,1.4 .2,2.4 -.16,1.4 .04,.7", 0.7, ink=0.5)
        card.oval(complex(0.6, dice.uniform(1, 5)), 0.08, 0.08, (*PAPER, 110), ink=0.4)
        fish = card.within(complex(-0.8, dice.uniform(1.5, 6)), 0.4, facing=hand)
        fish.shape("1,0 .4,.3 -.6,.06 -1,.3 -1,-.3 -.6,-.06 .4,-.3", 0.3, ink=0.5)
