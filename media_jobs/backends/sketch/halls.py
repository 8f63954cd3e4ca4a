"""Interiors that are not rooms of a home: passages, halls and places of work."""

from media_jobs.backends.sketch import furniture, nature, room
from media_jobs.backends.sketch.geometry import spread
from media_jobs.backends.sketch.palette import LAMP, mix
from media_jobs.backends.sketch.stage import Stage


def office(stage: Stage, hand: int) -> None:
    back = room.walls(stage, hand, curtains=False)
    back.oval(complex(-hand * 0.5, 2.1), 0.18, 0.18, 0)
    back.within(complex(-hand * 0.5, 2.1)).line("0,.12 0,0 .08,-.04", 0.7)
    furniture.shelves(stage, (-hand * 1.3, -hand * 3), room.BACK)
    desk = furniture.cupboards(stage, (hand * 0.5, hand * 2.3), (0, 0.76), (1.6, 2.3), 0.5).within(
        0, facing=hand
    )
    desk.rect(0.7, 0.78, 1.1, 0.9, 0)
    desk.line("2,.78 2.1,1.1 1.85,1.28", 1.2)
    desk.shape("1.66,1.14 1.96,1.2 1.84,1.34", stage.lamp)
    furniture.pot_plant(stage.piece(hand * 2.9, 2.4))


def bar(stage: Stage, hand: int) -> None:
    furniture.window(stage, room.shell(stage), hand * 2.1, 1.7, curtains=False)
    furniture.shelves(stage, (-hand * 3, hand * 0.6), room.BACK, 2.3)
    furniture.cupboards(stage, (-hand * 3.3, hand * 0.5), (0, 1.08), (1.6, 2.1), 0.55)
    for x in (-2.6, -1.4, -0.2):
        stool = stage.piece(hand * x, 1.2)
        stool.shape("-.18,0 -.1,.72 .1,.72 .18,0", None)
        stool.oval(0.75j, 0.2, 0.05, 0.7)
        furniture.pendant(stage, hand * x, 1.7)
    furniture.dining_set(stage, hand * 2.1, 2.1)


def shop(stage: Stage, hand: int) -> None:
    furniture.door(room.shell(stage), hand * 0.4)
    furniture.shelves(stage, (-hand * 3.2, -hand * 0.4), room.BACK, 2.4)
    furniture.shelves(stage, (hand * 1.2, hand * 3.2), room.BACK, 2.4)
    furniture.cupboards(stage, (hand * 1.5, hand * 3.3), (0, 1), (1.2, 1.8), 0.4)
    furniture.pendant(stage, -hand, 1.5)


def store(stage: Stage, hand: int) -> None:
    back = room.shell(stage)
    for x in spread(-3.3, 3.3, 17):
        back.rule(x, 0.13, x, 2.9, 0.4)
    furniture.window(stage, back.within(1.2j, 0.55), hand * 2.4, 1.8, curtains=False)
    for z in (2.6, 1.2, -0.2):
        stage.front(z).rect(-3.3, 2.7, 3.3, 2.9, 0.62)
    furniture.shelves(stage, (-hand * 1.2, -hand * 2.8), room.BACK, 1.8)
    for x, z, side, base in (
        (1.5, 2.8, 0.9, 0),
        (1.6, 2.6, 0.55, 0.9),
        (2.5, 2, 0.7, 0),
        (-2.9, 1.6, 0.6, 0),
    ):
        furniture.crate(stage, hand * x - side / 2, z, side, base)
    furniture.pendant(stage, 0, 1.6)


def cell(stage: Stage, hand: int) -> None:
    furniture.window(stage, room.shell(stage).within(1.3j, 0.5), hand * 2, curtains=False)
    stage.block((-hand * 0.8, -hand * 2.8), (0.3, 0.48), (2.2, room.BACK), 0.4)
    stage.at(0, 1.2)
    for x in spread(-3.3, 3.3, 24):
        stage.front(1.2).rule(x, 0, x, 2.9, 1.7)
    stage.front(1.2).rect(-3.3, 2.1, 3.3, 2.17, 0.8)


def corridor(stage: Stage, hand: int) -> None:
    furniture.window(stage, room.shell(stage, 1.5, 11), 0, curtains=False)
    for z in (9, 6, 3, 0):
        furniture.door(stage.side(hand * 1.5), z)
        furniture.door(stage.side(-hand * 1.5), z + 1.2)
        furniture.picture(stage.side(hand * 1.5), z + 1.5)
        stage.level(2.89).rect(-0.3, z, 0.3, z + 0.9, stage.lamp, ink=0.7)
    stage.level().rect(-0.65, room.BEHIND_CAMERA, 0.65, 10.5, 0.46, ink=0.6)


def stairs(stage: Stage, hand: int) -> None:
    back = room.shell(stage, height=5.5)
    furniture.window(stage, back.within(1.2j), -hand * 1.8, 0.9, curtains=False)
    for step in range(16):
        stage.box(
            (hand * (step * 0.3 - 1.6), hand * 3.3), (step * 0.2, step * 0.2 + 0.2), (1.9, room.BACK), 0.3
        )
    rail = stage.front(1.9).within(-1.45 * hand, facing=hand)
    rail.shape("0,0 4.75,0 4.75,3.15", 0.42, ink=0.6)
    for step in range(16):
        rail.rule(step * 0.3, step * 0.2 + 0.2, step * 0.3, step * 0.2 + 1.1, 0.9)
    rail.shape("-.1,1.02 4.6,4.15 4.6,4.24 -.1,1.11", 0.7)


def seating(stage: Stage, rows: list[float], height: float) -> None:
    for z in rows:
        for side in (-1, 1):
            stage.block((side * 1.1, side * 4.2), (0, height), (z, z + 0.25), 0.52)


def church(stage: Stage, hand: int) -> None:
    back = room.shell(stage, 4.6, 11, 7.5)
    arch = "-.7,2 .7,2 .7,4.4 .45,5.1 0,5.6 -.45,5.1 -.7,4.4"
    glass = mix(stage.palette.horizon, LAMP, 0.5)
    for wall, spots in ((back, (-2.6, 0, 2.6)), (stage.side(-4.6), (2, 5, 8)), (stage.side(4.6), (2, 5, 8))):
        for spot in spots:
            wall.within(spot).shape(arch, glass)
            wall.rule(spot, 2, spot, 5.6, 1.2)
            wall.rule(spot - 0.7, 4.2, spot + 0.7, 4.2, 1.2)
    stage.block((-1.1, 1.1), (0, 1.1), (9.5, 10.3), 0.05)
    seating(stage, spread(1.6, 7.6, 6), 0.9)


def theatre(stage: Stage, hand: int) -> None:
    back = room.shell(stage, 5.5, 9, 5.5)
    back.rect(-3.4, 1.2, 3.4, 4.5, mix(stage.palette.light, LAMP, 0.25))
    for side in (-1, 1):
        curtain = back.within(0, facing=side)
        curtain.shape("2.6,5.5 5.5,5.5 5.5,.8 4,.8 3.9,2.6", 0.66)
        for x in (4.2, 4.6, 5):
            curtain.rule(x - 0.6, 5.4, x, 0.9)
    stage.block((-5.5, 5.5), (0, 0.8), (7.6, 9), 0.42)
    seating(stage, spread(1.6, 6, 5), 0.85)


def lamp_room(stage: Stage, hand: int) -> None:
    back = room.shell(stage)
    for wall, spots in (
        (back, (-2.2, 0, 2.2)),
        (stage.side(-3.3), (-0.4, 1.8)),
        (stage.side(3.3), (-0.4, 1.8)),
    ):
        for spot in spots:
            furniture.window(stage, wall.within(-0.35j, 1.3), spot / 1.3, 1.5, curtains=False)
    lens = stage.piece(hand * 2.1, 1.7)
    if stage.palette.lamps_lit:
        lens.glow(1.6j, 1.7, LAMP)
    lens.shape("-.55,0 .55,0 .38,.85 -.38,.85", 0.66)
    lens.blob("-.4,.85 .4,.85 .66,1.6 .36,2.36 -.36,2.36 -.66,1.6", stage.lamp)
    for y, half in ((1.05, 0.52), (1.25, 0.6), (1.95, 0.56), (2.15, 0.48)):
        lens.line([complex(-half, y), complex(0, y - 0.05), complex(half, y)], 0.6)
    for radius in (0.28, 0.14):
        lens.oval(1.58j, radius, radius, None, ink=0.6)


def cave(stage: Stage, hand: int) -> None:
    stage.layer(room.DEPTH)
    stage.pen.fill(stage.pen.frame.corners(), mix(stage.palette.horizon, stage.palette.light, 0.5))
    stage.level().rect(-60, room.BEHIND_CAMERA, 60, 14, 0.45, ink=0)
    for z, tone in ((12, 0.4), (7, 0.58), (3, 0.76)):
        angles = spread(-1, 1, 11)
        mouth = [
            complex(3.2 * t + hand * z / 8, 3.3 * (1 - t**4) * stage.plan.uniform(0.8, 1.1)) for t in angles
        ]
        stage.front(z).shape([-40, *mouth, 40, complex(40, 30), complex(-40, 30)], tone)
        nature.rock(stage.upright(stage.plan.choice((-2.6, 2.6)), z - 0.5), stage.plan)
