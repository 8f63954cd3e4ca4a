"""Rooms. Each is a shell with its furniture along the walls, which leaves the middle to the figures."""

from collections.abc import Callable

from media_jobs.backends.sketch import furniture, halls, nature, room
from media_jobs.backends.sketch.stage import Stage


def draw_interior(stage: Stage) -> None:
    # Half of all rooms are mirrored, so that two of a kind differ.
    _ROOMS.get(stage.setting.kind, _plain)(stage, stage.plan.choice((-1, 1)))
    if "fire" in stage.setting.features:
        hearth = stage.block((-0.7, 0.7), (0, 1.2), (room.BACK - 0.9, room.BACK - 0.6), 0.3)
        hearth.rect(-0.45, 0, 0.45, 0.85, 0.95)
        nature.fire(hearth.within(0, 0.6))


def _plain(stage: Stage, hand: int) -> None:
    back = room.walls(stage, hand)
    furniture.picture(back, -hand * 0.5)
    furniture.shelves(stage, (-hand * 1.7, -hand * 2.9), room.BACK, stage.plan.choice((1.3, 2.1)))
    furniture.cupboards(stage, (-hand * 1.1, hand * 0.1), (0, 0.8), (room.BACK - 0.45, room.BACK), 0.4)
    furniture.standard_lamp(stage, hand * 2.8, 2.4)


def _lounge(stage: Stage, hand: int) -> None:
    furniture.picture(room.walls(stage, hand), -hand * 1.2)
    stage.level().rect(-1.9, -0.8, 1.9, 1.7, 0.42, ink=0.6)
    furniture.sofa(stage, -hand * 1.2, room.BACK)
    furniture.standard_lamp(stage, -hand * 2.75, 2.5)
    furniture.pot_plant(stage.piece(hand * 2.8, 2.4))


def _dining(stage: Stage, hand: int) -> None:
    furniture.picture(room.walls(stage, hand), -hand * 1.6)
    furniture.cupboards(stage, (-hand * 0.8, -hand * 2.6), (0, 0.9), (room.BACK - 0.45, room.BACK), 0.45)
    furniture.dining_set(stage, hand * 0.3, 1.7)
    furniture.pendant(stage, hand * 0.3, 1.7)


def _bedroom(stage: Stage, hand: int) -> None:
    furniture.picture(room.walls(stage, hand), -hand * 1.5, 1.8)
    if "in_bed" not in stage.setting.features:
        furniture.bed(stage, -hand * 1.5, room.BACK)
    furniture.cupboards(stage, (-hand * 0.1, -hand * 0.6), (0, 0.6), (room.BACK - 0.45, room.BACK), 0.45)
    if stage.setting.kind == "ward":
        drip = stage.piece(-hand * 2.6, 2.2)
        drip.line("0,0 0,1.95", 1.3)
        drip.rect(0.04, 1.55, 0.22, 1.88, 0)
        monitor = stage.piece(-hand * 0.35, 2.6)
        monitor.rect(-0.24, 0.62, 0.24, 1, 0.85)
        monitor.line("-.2,.8 -.08,.8 -.03,.94 .03,.7 .08,.8 .2,.8", 0.8, (130, 226, 170))
    else:
        furniture.standard_lamp(stage, hand * 2.8, 2.4)


def _kitchen(stage: Stage, hand: int) -> None:
    back = room.walls(stage, hand, curtains=False).within(0, facing=hand)
    furniture.cupboards(stage, (-hand * 2.2, hand * 0.2), (1.5, 2.3), (room.BACK - 0.33, room.BACK))
    front = furniture.cupboards(
        stage, (-hand * 2.2, hand * 3.3), (0, 0.9), (room.BACK - 0.6, room.BACK), 0.34
    )
    front = front.within(0, facing=hand)
    front.rect(-1.1, 0.1, -0.45, 0.86, 0.1)
    front.rect(-1, 0.25, -0.55, 0.62, 0.8)
    back.line("1.5,.9 1.5,1.14 1.4,1.2 1.32,1.1", 1.6)
    front.shape("-.95,.92 -.62,.92 -.66,1.14 -.9,1.14", 0.65)
    fridge = stage.block((-hand * 2.3, -hand * 3.1), (0, 1.85), (room.BACK - 0.7, room.BACK), 0.04).within(
        0, facing=hand
    )
    fridge.rule(-2.3, 1.25, -3.1, 1.25)
    fridge.rule(-2.4, 0.8, -2.4, 1.12, 1.4)
    furniture.pendant(stage, hand * 0.4, 1.4)


def _bathroom(stage: Stage, hand: int) -> None:
    back = room.walls(stage, hand, curtains=False)
    for y in (0.3, 0.6, 0.9):
        back.rule(-3.3, y, 3.3, y, 0.35)
    back.oval(complex(-hand * 1.2, 1.65), 0.34, 0.45, 0)
    furniture.cupboards(stage, (-hand * 0.7, -hand * 1.8), (0, 0.85), (room.BACK - 0.5, room.BACK), 0.1)
    tub = stage.piece(hand * 1.6, 2.3)
    tub.shape("-.95,.62 -.8,.2 -.6,.08 .6,.08 .8,.2 .95,.62", 0.02)
    tub.oval(0.63j, 0.98, 0.07, 0.2)


_ROOMS: dict[str, Callable[[Stage, int], None]] = {
    "lounge": _lounge,
    "dining": _dining,
    "bedroom": _bedroom,
    "ward": _bedroom,
    "kitchen": _kitchen,
    "bathroom": _bathroom,
    "office": halls.office,
    "bar": halls.bar,
    "shop": halls.shop,
    "store": halls.store,
    "cell": halls.cell,
    "corridor": halls.corridor,
    "stairs": halls.stairs,
    "church": halls.church,
    "theatre": halls.theatre,
    "lamp_room": halls.lamp_room,
    "cave": halls.cave,
}
