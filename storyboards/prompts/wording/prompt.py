"""The prompt for a brief. What matters most comes first, since CLIP reads only 77 tokens."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from itertools import accumulate

from media_jobs.backends.orders import CoverLayout, PageLayout, PanelLayout, Reel, Staging
from storyboards.importers.mentions import is_title_card
from storyboards.models import Angle, ShotSize
from storyboards.prompts.bible import Bible
from storyboards.prompts.briefs import Brief, Look, sentences
from storyboards.prompts.facts import Facts
from storyboards.prompts.wording import action, looks, setting, template, unlisted
from storyboards.prompts.wording.parts import Clause, Part, Rank, fit, in_order, part, ranked
from storyboards.prompts.wording.people import Naming, Person, people_in
from storyboards.prompts.wording.tokens import CLIP_WINDOW, MARKS, estimate

#: Tokens of a long style that go first. The rest of it goes last.
_STYLE_FIRST = 30
#: People who are introduced before the action.
_LEADS = 2
_SIZES = dict(ShotSize.choices) | {ShotSize.INSERT: "Close-up detail shot"}
_PRONOUN = re.compile(r"\b(?:s?he|his|her|they)\b", re.I)
_FACING = {"left": "facing left", "right": "facing right"}


def word(
    brief: Brief,
    bible: Bible,
    *,
    extra_style: str = "",
    closing: Sequence[str] = (),
    budget: int | None = None,
) -> str:
    """`closing` sentences, such as a reviewer's note, come last and are kept whatever else has to go."""
    parts = parts_of(brief, bible, extra_style)
    parts += [part("", text, Rank.ESSENTIAL) for text in closing]
    render = partial(template.fill, brief.template) if brief.template else in_order
    return render(parts) if budget is None else fit(parts, render, budget)


def parts_of(brief: Brief, bible: Bible, extra_style: str = "") -> list[Part]:
    if brief.facts is None:
        return [part("", brief.prompt, Rank.ESSENTIAL), part("", extra_style, Rank.SETTING)]
    return _Writer(brief, brief.facts, bible).parts(sentences(bible.series.style, extra_style))


class _Writer:
    def __init__(self, brief: Brief, facts: Facts, bible: Bible) -> None:
        self.brief, self.facts, self.bible = brief, facts, bible
        self.staging = facts.staging
        self.naming = Naming(people_in(brief), bible)

    def parts(self, style: str) -> list[Part]:
        style_first, style_last = _style(style)
        opening = [style_first, *self._framing()]
        subject, sequel = self._action()
        place = self.bible.place(self.staging.slugline)
        where = [
            part(
                "pose", self.naming.reword(unlisted.out_of_pose(self.staging.pose, self.naming)), Rank.SETTING
            ),
            part("place", setting.in_plain_words(self.staging.slugline), Rank.SETTING),
        ]
        room = CLIP_WINDOW - MARKS - estimate(in_order([*opening, *subject, *where]))
        leads, others, more_looks = self._people(room)
        return [
            *(opening + leads + subject + where + others),
            *(part("props", _prop(prop), Rank.PROP) for prop in self.brief.props),
            *sequel[:1],
            *more_looks,
            ranked(
                "place", action.sentences_in(place.description if place else ""), Rank.EXTRA, Rank.PLACE_LOOK
            ),
            *sequel[1:],
            style_last,
        ]

    def _framing(self) -> list[Part]:
        camera = "" if isinstance(self.brief.layout, PageLayout) else _camera(self.staging)
        form = [
            part("framing", text, Rank.SETTING if at else Rank.ESSENTIAL)
            for at, text in enumerate(self.facts.form)
        ]
        return [part("framing", camera, Rank.ESSENTIAL), *form]

    def _action(self) -> tuple[list[Part], list[Part]]:
        """What must be read, and what may follow."""
        if isinstance(layout := self.brief.layout, PageLayout):
            return [each for at, panel in enumerate(layout.panels, 1) for each in self._panel(at, panel)], []
        description, slugline = self.staging.description, self.staging.slugline
        if description == slugline:  # The import had nothing else to show.
            return [part("action", "A view of the place", Rank.ESSENTIAL)], []
        if is_title_card(slugline, description):
            return [part("action", f'A title card that reads "{description}"', Rank.ESSENTIAL)], []
        first, *rest = self._told(description) or [""]
        subject = ranked("action", action.clauses_in(first), Rank.ESSENTIAL, Rank.LOOK)
        near, far = ranked("action", rest[:2], Rank.ACTION, Rank.ACTION), rest[2:]
        return [subject], [near, ranked("action", far, Rank.MORE_ACTION, Rank.MORE_ACTION)]

    def _told(self, description: str) -> list[str]:
        """Its sentences. Where it opens with scenery, the first that has one of the cast comes forward."""
        shown = action.undirected(description, angled=bool(self.staging.angle))
        shown = unlisted.out_of_talk(shown, self.naming)
        told = action.sentences_in(action.unshouted(self.naming.reword(shown)))
        called = [person.called.lower() for person in self.naming.people]
        lead = next(
            (at for at, text in enumerate(told[:4]) if any(each in text.lower() for each in called)), 0
        )
        if lead and not _PRONOUN.search("".join(told[:lead])):
            told = [
                told[lead].removeprefix(" But").removeprefix(" And").removeprefix(" Yet"),
                *told[:lead],
                *told[lead + 1 :],
            ]
            told = [f" {sentences(text)}" for text in told]
        return told

    def _panel(self, number: int, panel: PanelLayout) -> Iterator[Part]:
        first, *rest = self._told(panel.staging.description) or [""]
        heading = f"Panel {number}: {sentences(_camera(panel.staging), first)}"
        yield ranked("action", [heading, *rest], Rank.ESSENTIAL, Rank.ACTION)
        lettering = [panel.caption and f'Caption: "{panel.caption}"']
        for balloon in panel.balloons:
            manner = balloon.manner and f" ({balloon.manner})"
            lettering.append(f'{self.naming.of(balloon.speaker) or "Someone"} says{manner}: "{balloon.text}"')
        lettering.append(panel.sfx and f'Sound effect: "{panel.sfx}"')
        yield from (part("action", text, Rank.SETTING) for text in lettering)

    def _people(self, room: int) -> tuple[list[Part], list[Part], list[Part]]:
        """The leads, with as much of their looks as there is `room` for; the others; and the rest."""
        described = [person for person in self.naming.people if person.clauses]
        leads = described[:_LEADS]
        # A template puts a look in one place, and a page is far past the window anyway.
        whole = self.brief.template or not isinstance(self.brief.layout, Staging | Reel | CoverLayout)
        kept = [len(each.clauses) if whole else _within(each, room // len(leads)) for each in leads]
        unnamed = [
            person.called
            for person in self.naming.people
            if not person.clauses and person.entry not in self.naming.named and len(described) < _LEADS
        ]
        return (
            [
                _look(each, count, Rank.LOOK if at else Rank.ESSENTIAL)
                for at, (each, count) in enumerate(zip(leads, kept, strict=True))
            ],
            [
                *(_look(person, len(person.clauses), Rank.EXTRA) for person in described[_LEADS:]),
                part("people", f"With {' and '.join(unnamed[:3])}" if unnamed else "", Rank.EXTRA),
            ],
            [_more(person, count) for person, count in zip(leads, kept, strict=True)],
        )


@lru_cache(maxsize=64)
def _style(style: str) -> tuple[Part, Part]:
    """What opens the prompt, and what is left for its end."""
    clauses = [clause for sentence in action.sentences_in(style) for clause in action.clauses_in(sentence)]
    count = max(1, sum(total <= _STYLE_FIRST for total in accumulate(map(estimate, clauses))))
    return (
        ranked("style", clauses[:count], Rank.ESSENTIAL, Rank.LOOK),
        ranked("style", clauses[count:], Rank.MORE_STYLE, Rank.MORE_STYLE),
    )


def _within(person: Person, room: int) -> int:
    """How many clauses fit, the first always among them. It stops before "in" or "with" where it can."""
    clauses = person.clauses
    most = max(1, sum(total < room for total in accumulate(map(estimate, clauses))))
    stops = (n for n in range(most, 0, -1) if n == len(clauses) or looks.as_predicate(clauses[n]))
    return next(stops, most)


def _look(person: Person, count: int, rank: Rank) -> Part:
    first, *rest = person.clauses[:count]
    later = (Clause(text, min(rank, Rank.PROP if at < 2 else Rank.MORE_LOOK)) for at, text in enumerate(rest))
    return Part("people", (Clause(first, rank), *later))


def _more(person: Person, count: int) -> Part:
    rest = person.clauses[count:]
    first = [person.called + (looks.as_predicate(text) or f": {looks.bare(text)}") for text in rest[:1]]
    return ranked("people", [*first, *rest[1:]], Rank.MORE_LOOK, Rank.MORE_LOOK)


def _prop(prop: Look) -> str:
    """The legend calls it by its name."""
    name = prop.name.lower()
    return prop.words if name in prop.words.lower() else ": ".join(filter(None, (name, prop.words)))


def _camera(staging: Staging) -> str:
    angle = Angle(staging.angle).label.lower() if staging.angle else ""
    lens = staging.lens if not staging.lens or "lens" in staging.lens.lower() else f"{staging.lens} lens"
    return ", ".join(filter(None, (_SIZES.get(staging.size), angle, lens, _FACING.get(staging.direction))))
