"""What pages, panels and covers ask for."""

from media_jobs.backends.orders import (
    Balloon,
    CoverLayout,
    PageLayout,
    PanelLayout,
    Staging,
)
from storyboards.models import (
    Cover,
    Issue,
    Page,
    Panel,
    Side,
)
from storyboards.prompts.bible import Bible
from storyboards.prompts.briefs import (
    Brief,
    NothingToRender,
    action,
    compose,
)
from storyboards.prompts.cast import cast_of, listed_names

PAGE_ASPECT = 2 / 3
PANEL_ASPECT = 4 / 3


def panel_still(panel: Panel, bible: Bible) -> Brief:
    staging = _panel_layout(panel, bible).staging
    if not staging.description:
        raise NothingToRender("The panel has no description.", code="PIPELINE_PANEL_EMPTY_DESCRIPTION")
    subject = [action(staging), "One comic panel, with no lettering"]
    return compose(
        bible,
        subject,
        [staging],
        staging,
        aspect=PANEL_ASPECT,
        cast=cast_of(panel, bible),
        prop_ids=panel.props,
        form=subject[1:],
    )


def page(page: Page, bible: Bible) -> Brief:
    panels = tuple(_panel_layout(panel, bible) for panel in page.live_panels)
    if not panels:
        raise NothingToRender("The page has no panels.", code="PIPELINE_COMIC_PAGE_NO_PANELS")
    count = "one panel" if len(panels) == 1 else f"{len(panels)} panels"
    subject = [f"A comic book page of {count}, with borders and gutters. Letter only the quoted words"]
    for number, panel in enumerate(panels, start=1):
        subject += [f"Panel {number}: {action(panel.staging)}", *_lettering(panel)]
    stagings = [panel.staging for panel in panels]
    return compose(
        bible,
        subject,
        stagings,
        PageLayout(panels=panels),
        aspect=PAGE_ASPECT,
        cast=cast_of(page, bible),
        prop_ids=[key for panel in page.live_panels for key in panel.props],
        form=subject[:1],
    )


def cover(cover: Cover, bible: Bible) -> Brief:
    series, book = bible.series, cover.book
    description = cover.description.strip() or f"A scene that sums up {book.title or series.name}"
    staging = Staging(description=description, characters=listed_names(cover, bible))
    cast = cast_of(cover, bible)
    if cover.side == Side.BACK:
        subject = [description, "The back cover of a comic book, with no text of any kind"]
        return compose(
            bible,
            subject,
            [staging],
            CoverLayout(staging=staging, back=True),
            aspect=PAGE_ASPECT,
            cast=cast,
            form=subject[1:],
        )
    number = f"#{book.number}" if isinstance(book, Issue) else f"Vol. {book.number}"
    layout = CoverLayout(
        staging=staging, masthead=series.name, number=number, title=book.title, author=series.author
    )
    credits = ", ".join(f'"{text}"' for text in (number, book.title, series.author) if text)
    subject = [
        description,
        f'The front cover of a comic book, under the masthead "{series.name}"',
        series.masthead,
        f"In smaller type: {credits}",
    ]
    return compose(bible, subject, [staging], layout, aspect=PAGE_ASPECT, cast=cast, form=subject[1:])


def _panel_layout(panel: Panel, bible: Bible) -> PanelLayout:
    balloons = tuple(
        Balloon(speaker=speech.get("character", ""), text=speech["line"], manner=speech.get("manner", ""))
        for speech in panel.dialogue
    )
    staging = Staging(
        slugline=panel.page.scene_heading.strip(),
        description=panel.description.strip(),
        size=panel.size,
        characters=listed_names(panel, bible),
    )
    return PanelLayout(
        staging=staging, caption=panel.caption.strip(), balloons=balloons, sfx=panel.sfx.strip()
    )


def _lettering(panel: PanelLayout) -> list[str]:
    return [
        panel.caption and f'Caption: "{panel.caption}"',
        *map(_speech, panel.balloons),
        panel.sfx and f'Sound effect: "{panel.sfx}"',
    ]


def _speech(balloon: Balloon) -> str:
    manner = balloon.manner and f" ({balloon.manner})"
    return f'{balloon.speaker or "Someone"} says{manner}: "{balloon.text}"'
