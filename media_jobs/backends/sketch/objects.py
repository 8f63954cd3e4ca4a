"""Things that are held in a hand or fill an insert. Each is about 2 units tall, around the origin."""

from collections.abc import Callable

from media_jobs.backends.sketch.card import Card
from media_jobs.backends.sketch.geometry import spread, turn
from media_jobs.backends.sketch.palette import FLAME, LAMP, PAPER, Colour

_BRASS: Colour = (208, 168, 84)
_STEEL: Colour = (196, 202, 208)
_DARK: Colour = (66, 66, 76)


def draw_object(card: Card, kind: str) -> None:
    _OBJECTS.get(kind, _parcel)(card)


def _writing(card: Card, left: float, right: float, top: float, bottom: float) -> None:
    for row, y in enumerate(spread(top, bottom, 7)):
        xs = spread(left, right - (right - left) * 0.13 * (row * 5 % 3), 12)
        card.line([complex(x, y + 0.02 * ((n * n + row) % 3 - 1)) for n, x in enumerate(xs)], 0.5)


def _lantern(card: Card) -> None:
    card.glow(-0.1j, 2, LAMP)
    card.line("-.4,.55 -.36,1 0,1.2 .36,1 .4,.55", 1.2)
    card.blob("-.3,.45 -.46,-.1 -.34,-.66 .34,-.66 .46,-.1 .3,.45", LAMP)
    card.blob("0,.2 .08,-.1 .14,-.36 0,-.52 -.14,-.36", FLAME, ink=0)
    card.shape("-.48,.42 -.16,.78 .16,.78 .48,.42", _DARK)
    card.shape("-.42,-.62 .42,-.62 .54,-.95 -.54,-.95", _DARK)
    card.line("-.42,.42 -.56,-.1 -.42,-.62")
    card.line(".42,.42 .56,-.1 .42,-.62")


def _paper(card: Card) -> None:
    sheet = card.within(0, turn(-7))
    sheet.shape("-.75,-1 .75,-1 .75,.76 .52,1 -.75,1", PAPER)
    sheet.shape(".75,.76 .52,.76 .52,1", _STEEL, ink=0.6)
    _writing(sheet, -0.55, 0.55, 0.6, -0.7)


def _book(card: Card) -> None:
    card.rect(-1.28, -0.88, 1.28, 0.76, (122, 74, 62))
    for side in (-1, 1):
        page = card.within(0, facing=side)
        page.shape("0,-.82 .4,-.72 1.18,-.78 1.18,.82 .4,.88 0,.76", PAPER)
        _writing(page, 0.18, 1.02, 0.58, -0.52)


def _phone(card: Card) -> None:
    body = card.within(0, turn(-8))
    body.shape("-.4,-.95 .4,-.95 .5,-.85 .5,.85 .4,.95 -.4,.95 -.5,.85 -.5,-.85", _DARK)
    body.rect(-0.42, -0.76, 0.42, 0.78, (206, 228, 238), ink=0)
    for left, y in ((-0.34, 0.4), (-0.12, 0.04), (-0.34, -0.32)):
        body.rect(left, y, left + 0.46, y + 0.24, PAPER, ink=0.4)


def _photo(card: Card) -> None:
    print_ = card.within(0, turn(6))
    print_.rect(-1, -0.85, 1, 0.8, PAPER)
    print_.rect(-0.86, -0.58, 0.86, 0.66, (204, 190, 168), ink=0.5)
    for x, height in ((-0.3, 1), (0.3, 0.85)):
        sitter = print_.within(complex(x, -0.58), height)
        sitter.shape("-.3,0 -.26,.42 0,.52 .26,.42 .3,0", (112, 98, 88), ink=0)
        sitter.oval(0.7j, 0.16, 0.2, (112, 98, 88), ink=0)


def _key(card: Card) -> None:
    key = card.within(0, turn(20))
    key.shape("-.4,.08 1.1,.08 1.1,-.42 .94,-.42 .94,-.26 .8,-.26 .8,-.42 .62,-.42 .62,-.08 -.4,-.08", _BRASS)
    key.oval(-0.72, 0.42, 0.42, _BRASS)
    key.oval(-0.76, 0.2, 0.2, 0.35)


def _ring(card: Card) -> None:
    card.oval(0, 0.7, 0.62, _BRASS)
    card.oval(0.04j, 0.54, 0.44, 0.35)
    for degrees in (20, 50, 80):
        card.line([0.85 * turn(degrees), 1.1 * turn(degrees)])


def _clock(card: Card) -> None:
    card.oval(0, 0.95, 0.95, _BRASS)
    card.oval(0, 0.8, 0.8, PAPER)
    for hour in range(12):
        card.line([0.62 * turn(hour * 30), 0.73 * turn(hour * 30)], 0.8)
    card.line([0, 0.6 * turn(32)], 1.4)
    card.line([0, 0.42 * turn(146)], 2)


def _cup(card: Card) -> None:
    card.line(".5,.25 .92,.2 .88,-.25 .42,-.42", 2.4)
    card.shape("-.6,.4 -.54,-.35 -.34,-.7 .34,-.7 .54,-.35 .6,.4", PAPER)
    card.oval(0.4j, 0.6, 0.16, (104, 76, 60))
    for x in (-0.2, 0.15):
        card.within(x).line("0,.66 .08,.82 -.04,.98 .04,1.14", 0.6)


def _gun(card: Card) -> None:
    card.line("-.3,.1 -.2,-.2 .14,-.18 .2,.14")
    card.shape("-.75,.2 -.25,.2 -.48,-.75 -.98,-.7", (122, 84, 62))
    card.shape("-.82,.14 1.1,.22 1.1,.52 -.74,.54", _DARK)


def _knife(card: Card) -> None:
    knife = card.within(0, turn(24))
    knife.shape("-.3,.16 1.3,.16 .9,-.12 .4,-.2 -.3,-.2", _STEEL)
    knife.rect(-1.15, -0.12, -0.3, 0.16, _DARK)


def _parcel(card: Card) -> None:
    """Stands for any other thing."""
    card.shape("-.85,.3 .3,.1 .3,-.85 -.85,-.6", 0.2)
    card.shape(".3,.1 .9,.5 .9,-.36 .3,-.85", 0.45)
    card.shape("-.85,.3 -.16,.66 .9,.5 .3,.1", 0.02)


_OBJECTS: dict[str, Callable[[Card], None]] = {
    "lantern": _lantern,
    "paper": _paper,
    "book": _book,
    "phone": _phone,
    "photo": _photo,
    "key": _key,
    "ring": _ring,
    "clock": _clock,
    "cup": _cup,
    "gun": _gun,
    "knife": _knife,
}
