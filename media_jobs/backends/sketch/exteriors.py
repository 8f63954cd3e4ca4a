"""Places out of doors. Each leaves the ground around the origin to the figures."""

from collections.abc import Callable

from media_jobs.backends.sketch import buildings, furniture, nature, waterside
from media_jobs.backends.sketch.geometry import spread
from media_jobs.backends.sketch.sky import draw_sky
from media_jobs.backends.sketch.stage import Stage

WATERS = frozenset({"sea", "river", "harbour", "lighthouse"})


def draw_exterior(stage: Stage) -> None:
    draw_sky(stage)
    hand, kind, features = stage.plan.choice((-1, 1)), stage.setting.kind, stage.setting.features
    _LANDS.get(kind, _field)(stage, hand)
    if "car" in features and kind not in {"underwater", "rooftop", "sea"}:
        buildings.car(stage.piece(-hand * 2.8, 3).within(0, facing=hand))
    if "boat" in features and "afloat" not in features and kind in WATERS:
        buildings.boat(stage, stage.piece(-hand * 4.5, 14))
    if "tree" in features and kind not in WATERS:
        nature.tree(stage.piece(hand * 3.6, 3.5), stage.plan)
    if "fire" in features:
        nature.fire(stage.piece(0, 1.2, 0.9))


def _field(stage: Stage, hand: int) -> None:
    nature.ridge(stage, 300, 30, 0.45)
    nature.ridge(stage, 150, 8, 0.5)
    nature.ground(stage)
    nature.trees(stage, 8, (35, 80))
    nature.tree(stage.piece(hand * 7.5, 13), stage.plan)
    buildings.fence(stage, (-hand * 1.5, -hand * 26), 8)


def _forest(stage: Stage, hand: int) -> None:
    dice = stage.plan
    nature.ridge(stage, 90, 9, 0.55)
    nature.ground(stage, 0.38)
    stage.level().blob("-2,-30 -1.6,-3 -1,3 1,10 0,22 2,40 1.6,22 2.8,10 1.4,3 1.8,-3 2,-30", 0.16, ink=0)
    nature.trees(stage, 12, (40, 50), pines=1)
    for index, z in enumerate(spread(36, 2.5, 26)):
        x = (-1) ** index * hand * (2.4 + dice.uniform(0, 4 + z * 0.8))
        nature.trunk(stage.piece(x, z, dice.uniform(0.8, 1.25)), dice)
        if index % 2:
            nature.foliage(stage.piece(x * dice.uniform(-1.3, -0.9), z), 0.35j, 1, 0.5, 0.55, dice)


def _mountains(stage: Stage, hand: int) -> None:
    nature.ridge(stage, 400, 150, 0.3, jagged=True)
    nature.ridge(stage, 120, 16, 0.6)
    nature.ground(stage)
    nature.trees(stage, 12, (14, 60), clear=5, pines=1)
    nature.rock(stage.piece(hand * 3.4, 2.5), stage.plan)


def _desert(stage: Stage, hand: int) -> None:
    nature.ridge(stage, 300, 34, 0.35)
    nature.ridge(stage, 90, 6, 0.16)
    nature.ground(stage, 0.08, grass=False)
    for x, z in ((4, 5), (-9, 18), (14, 30)):
        nature.rock(stage.piece(hand * x, z, 1.3), stage.plan)


def _carriageway(stage: Stage, half: float) -> None:
    surface = stage.level()
    surface.rect(-half, -60, half, 900, 0.42)
    for z in range(-14, 70, 5):
        surface.rect(-0.08, z, 0.08, z + 2.2, 0.04, ink=0)


def _road(stage: Stage, hand: int) -> None:
    nature.ridge(stage, 300, 28, 0.45)
    nature.ground(stage)
    _carriageway(stage, 3)
    nature.trees(stage, 10, (12, 70), clear=8)
    for z in range(4, 90, 14):
        pole = stage.piece(hand * 4.4, z)
        pole.rect(-0.09, 0, 0.09, 6.5, 0.72, ink=0.6)
        pole.rect(-0.8, 5.8, 0.8, 5.92, 0.72, ink=0.6)
        stage.side(hand * 4.4).line([complex(z, 5.9), complex(z + 7, 5.3), complex(z + 14, 5.9)], 0.5)


def _street(stage: Stage, hand: int) -> None:
    nature.ground(stage, 0.18, grass=False)
    _carriageway(stage, 4.2)
    buildings.skyline(stage, 90, 0, 24, 0.4)
    for side in (-1, 1):
        for z in range(-12, 52, 8):
            buildings.terrace(stage, side, (z, z + 8))
        for z in (4, 18, 32):
            buildings.street_lamp(stage, side * 4.7, z + 3 * side * hand + 2)


def _house(stage: Stage, hand: int) -> None:
    nature.ridge(stage, 200, 16, 0.5)
    nature.ground(stage, 0.26)
    x = hand * 2.5
    stage.level().rect(x - 0.7, -40, x + 0.7, 11, 0.08, ink=0.5)
    buildings.house(stage, x, 11)
    nature.tree(stage.piece(-hand * 6.5, 10, 1.2), stage.plan)
    nature.trees(stage, 8, (24, 50), clear=6)
    for side in (-1, 1):
        buildings.fence(stage, (x + side * 1.2, x + side * 13), 5.5, pickets=True)
        nature.foliage(stage.piece(x + side * 3, 9.5), 0.4j, 1, 0.55, 0.52, stage.plan)


def _church(stage: Stage, hand: int) -> None:
    nature.ridge(stage, 200, 16, 0.5)
    nature.ground(stage, 0.26)
    distance = 48 if stage.setting.kind == "cemetery" else 26
    buildings.chapel(stage, stage.piece(hand * 5, distance).within(0, facing=hand))
    nature.trees(stage, 6, (16, 44), clear=11, pines=0.5)
    for index in range(24 if stage.setting.kind == "cemetery" else 0):
        stone = stage.piece((index % 8 - 3.5) * 2.6 + stage.plan.uniform(-0.6, 0.6), 3 + index // 8 * 4)
        cross = (
            "-.08,0 .08,0 .08,.8 .34,.8 .34,.96 .08,.96 .08,1.25 -.08,1.25 -.08,.96 -.34,.96 -.34,.8 -.08,.8"
        )
        stone.shape("-.32,0 .32,0 .32,.7 .18,.9 -.18,.9 -.32,.7" if index % 3 else cross, 0.36)


def _fair(stage: Stage, hand: int) -> None:
    nature.ground(stage)
    nature.trees(stage, 8, (45, 70))
    buildings.tent(stage.piece(hand * 4, 16))
    buildings.tent(stage.piece(-hand * 11, 24, 0.7))


def _rooftop(stage: Stage, hand: int) -> None:
    nature.ground(stage, 0.55, grass=False)
    buildings.skyline(stage, 120, -30, 30, 0.4)
    buildings.skyline(stage, 50, -30, 7, 0.55)
    stage.at(0, 20)
    stage.level().rect(-40, -40, 40, 5, 0.3)
    stage.box((-40, 40), (0, 0.7), (5, 5.4), 0.36)
    furniture.door(stage.block((hand * 4, hand * 6.5), (0, 2.6), (2.6, 4.6), 0.24), hand * 5.2)
    stage.block((-hand * 3.6, -hand * 4.4), (0, 1.7), (3, 3.8), 0.5)
    aerial = stage.piece(-hand * 5.4, 4)
    for stroke in ("0,0 0,3.6", "-.5,3.3 .5,3.3", "-.35,2.95 .35,2.95"):
        aerial.line(stroke)


_LANDS: dict[str, Callable[[Stage, int], None]] = {
    "forest": _forest,
    "mountains": _mountains,
    "desert": _desert,
    "road": _road,
    "street": _street,
    "house": _house,
    "church": _church,
    "cemetery": _church,
    "fair": _fair,
    "sea": waterside.sea,
    "lighthouse": waterside.lighthouse,
    "harbour": waterside.harbour,
    "deck": waterside.deck,
    "river": waterside.river,
    "underwater": waterside.underwater,
    "rooftop": _rooftop,
}
